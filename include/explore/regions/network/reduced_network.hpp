#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "explore/geometry/halfspaces.hpp"
#include "explore/geometry/lanes.hpp"
#include "explore/model/relaxation.hpp"
#include "explore/regions/linear_scores.hpp"

namespace explore::detail {

/// A network as one cell sees it: every neuron that is linear there has been folded away.
///
/// What is left has no layers. Each row is an affine function of the coordinates plus a weighted sum of the
/// outputs of earlier neurons: first a row for each neuron, then one for each output. Every neuron is the
/// hinge max(z, 0), scaled so that its terms are about 1, or is smooth.
template <std::floating_point Real>
class ReducedNetwork {
 public:
  struct Neuron {
    std::int32_t id = 0;      ///< Its position in the network that the walk began with.
    std::int32_t inputs = 0;  ///< It reads only neurons before this position. With 0 its boundary is a plane.
    Interval<Real> range{-infinity<Real>, infinity<Real>};  ///< Of its row, proven on the cell.
    const Activation<Real>* smooth = nullptr;

    [[nodiscard]] Real operator()(Real z) const {
      return smooth != nullptr ? (*smooth)(z) : std::max<Real>(z, 0);
    }
    [[nodiscard]] Line<Real> relaxed() const {
      return smooth != nullptr ? relax(*smooth, range) : relax_hinge(range);
    }
  };
  struct Output {
    Index class_index = 0;
    Real magnitude = 1;  ///< The size of the terms that its row was summed from.
  };

  std::vector<Neuron> neurons;
  std::vector<Output> outputs;

  /// Empties it, with room for rows that read `neuron_count` neurons.
  void reset(Index d, Index neuron_count, Index output_count) {
    d_ = d;
    first_ = padded(d + 1);
    stride_ = first_ + padded(neuron_count);
    room_in(rows_, (neuron_count + output_count + 1) * stride_);
    neurons.clear();
    outputs.clear();
  }

  [[nodiscard]] Index dimension() const { return d_; }
  [[nodiscard]] Index size() const { return std::ssize(neurons); }
  [[nodiscard]] bool is_smooth() const {
    return std::any_of(neurons.begin(), neurons.end(),
                       [](const Neuron& neuron) { return neuron.smooth != nullptr; });
  }
  /// The column of the first neuron. The constant is in column dimension(), and zeros lie between.
  [[nodiscard]] Index first() const { return first_; }
  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] Real* row(Index r) { return rows_.data() + r * stride_; }
  [[nodiscard]] const Real* row(Index r) const { return rows_.data() + r * stride_; }
  [[nodiscard]] Real* output_row(Index k) { return row(size() + k); }
  [[nodiscard]] const Real* output_row(Index k) const { return row(size() + k); }
  [[nodiscard]] std::size_t bytes() const {
    return rows_.capacity() * sizeof(Real) + neurons.capacity() * sizeof(Neuron);
  }

  /// Writes output a, minus output b unless that is negative, minus `least`, scaled so that its terms are
  /// about 1.
  [[gnu::flatten]] void write_lead(Index a, Index b, Real least, std::vector<Real>& lead) const {
    lead.assign(output_row(a), output_row(a) + stride_);
    if (b >= 0) add_lanes(lead.data(), output_row(b), Real(-1), stride_);
    lead[d_] -= least;
    const Real scale =
        1 / std::max({outputs[a].magnitude, outputs[b < 0 ? a : b].magnitude, std::abs(least)});
    for (Real& term : lead) term *= scale;
  }

  void drop_output(Index k) {
    std::copy(output_row(k + 1), output_row(std::ssize(outputs)), output_row(k));
    outputs.erase(outputs.begin() + k);
  }

  /// Gives back the room that folding freed.
  void shrink() {
    ReducedNetwork small;
    small.reset(d_, size(), std::ssize(outputs));
    for (Index r = 0; r < size() + std::ssize(outputs); ++r) std::copy_n(row(r), small.stride_, small.row(r));
    rows_ = std::move(small.rows_);
    stride_ = small.stride_;
  }

  /// Runs it at u. `state` gets a row's worth of inputs, and `values` the value of every row.
  void run(const Real* u, std::vector<Real>& state, std::vector<Real>& values) const {
    state.assign(stride_, 0);
    values.resize(size() + outputs.size());
    std::copy_n(u, d_, state.begin());
    state[d_] = 1;
    for (Index r = 0; r < std::ssize(values); ++r) {
      const Index width = first_ + (r < size() ? neurons[r].inputs : size());
      Lanes<Real> sum = Lanes<Real>::Zero();
      for (Index k = 0; k < width; k += lane_count) sum += lanes_at(row(r) + k) * lanes_at(state.data() + k);
      values[r] = sum.sum();
      if (r < size()) state[first_ + r] = neurons[r](values[r]);
    }
  }

  /// The outputs of a network with no neuron left.
  [[nodiscard]] LinearScores<Real> linear_scores() const {
    LinearScores<Real> result;
    for (Index k = 0; k < std::ssize(outputs); ++k) {
      result.scores.push_back(
          {outputs[k].class_index, outputs[k].magnitude, {output_row(k), output_row(k) + d_ + 1}});
    }
    return result;
  }

 private:
  Index d_ = 0;
  Index first_ = 0;
  Index stride_ = 0;
  std::vector<Real> rows_;
};

enum class Side : std::int8_t { off, on, open };

/// The side that a hinge keeps to. One that is zero throughout counts as off.
template <std::floating_point Real>
[[nodiscard]] inline Side side_of(Interval<Real> range) {
  if (range.upper <= zero_tolerance<Real>) return Side::off;
  return range.lower >= -zero_tolerance<Real> ? Side::on : Side::open;
}

/// Folds the neurons that have become linear. It holds the scratch space, so an object serves one thread.
template <std::floating_point Real>
class Reducer {
 public:
  using Network = ReducedNetwork<Real>;

  /// Asks decide(position, neuron, row) for each neuron's side, in order. By then `to` holds the open
  /// neurons before it, and `row` reads only those. decide may narrow the neuron's range.
  template <class Decide>
  void reduce(const Network& from, Network& to, Decide&& decide) {
    const Index count = from.size();
    to.reset(from.dimension(), count, std::ssize(from.outputs));
    room_in(folded_, count * to.stride());
    room_in(on_, count + 1);
    room_in(open_, count + 1);
    on_count_ = 0;
    for (Index i = 0; i < count; ++i) {
      typename Network::Neuron neuron = from.neurons[i];
      Real* row = to.row(to.size());
      neuron.inputs = rewrite(from.row(i), neuron.inputs, to, row);
      const Side side = decide(i, neuron, static_cast<const Real*>(row));
      if (side == Side::open) {
        open_[to.size()] = i;
        to.neurons.push_back(neuron);
      } else if (side == Side::on) {
        Real* kept = &folded_[on_count_ * to.stride()];
        const Index width = to.first() + neuron.inputs;
        for (Index k = 0; k < width; k += lane_count) lanes_at(kept + k) = lanes_at(row + k);
        on_[on_count_++] = {i, width};
      }
    }
    to.outputs = from.outputs;
    for (Index k = 0; k < std::ssize(to.outputs); ++k)
      rewrite(from.output_row(k), count, to, to.output_row(k));
  }

 private:
  /// Returns how many open neurons the new row reads.
  EIGEN_ALWAYS_INLINE std::int32_t rewrite(const Real* old, Index inputs, const Network& to,
                                           Real* row) const {
    const Index first = to.first();
    const Index stride = to.stride();
    for (Index k = 0; k < stride; k += lane_count) {
      lanes_at(row + k) = k < first ? Lanes<Real>(lanes_at(old + k)) : Lanes<Real>::Zero();
    }
    if (inputs == 0) return 0;
    const Real* weights = old + first;
    Index reads = 0;
    for (const Index open = to.size(); reads < open && open_[reads] < inputs; ++reads)
      row[first + reads] = weights[open_[reads]];
    for (Index n = 0; n < on_count_ && on_[n].position < inputs; ++n) {
      add_lanes(row, &folded_[n * stride], weights[on_[n].position], on_[n].width);
    }
    while (reads > 0 && row[first + reads - 1] == 0) --reads;
    return static_cast<std::int32_t>(reads);
  }

  struct Folded {
    Index position;
    Index width;
  };
  std::vector<Real> folded_;  ///< The rows of the neurons that are on.
  std::vector<Folded> on_;
  Index on_count_ = 0;
  std::vector<Index> open_;
};

}  // namespace explore::detail
