#pragma once

#include "explore/regions/regions.hpp"
#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {

[[nodiscard]] inline Json rows_of(const Matrix<double>& matrix) {
  Json rows = Json::array();
  for (Index r = 0; r < matrix.rows(); ++r) rows.push_back(list_of(matrix.row(r).transpose()));
  return rows;
}

[[nodiscard]] inline Json piece_json(const Piece<double>& piece) {
  Json boundaries = Json::array();
  for (const DecisionBoundary<double>& b : piece.boundaries) {
    boundaries.push_back({{"first", b.first},
                          {"second", b.second},
                          {"normal", list_of(b.normal)},
                          {"offset", b.offset},
                          {"M", rows_of(b.M)},
                          {"l", list_of(b.l)}});
  }
  Json subspaces = Json::array();
  for (const ClassSubspace<double>& s : piece.subspaces) {
    subspaces.push_back({{"class", s.class_index}, {"M", rows_of(s.M)}, {"l", list_of(s.l)}});
  }
  const LinearRegion<double>& region = piece.region;
  return {{"T", rows_of(region.T)},
          {"c", list_of(region.c)},
          {"M", rows_of(region.M)},
          {"l", list_of(region.l)},
          {"boundaries", std::move(boundaries)},
          {"subspaces", std::move(subspaces)},
          {"score_error", piece.score_error}};
}

/// A table whose lines are the region's scores, then its boundaries, then its sides.
[[nodiscard]] inline std::string piece_text(const Job& job, const Piece<double>& piece, std::size_t number) {
  std::vector<Names> rows{{""}};
  rows[0].insert(rows[0].end(), job.feature_names().begin(), job.feature_names().end());
  rows[0].emplace_back();
  const auto add = [&](std::string name, const Point& factors, std::string_view relation, double constant) {
    Names& row = rows.emplace_back(Names{std::move(name)});
    for (const double factor : factors) row.push_back(rounded(factor));
    row.push_back(concat(relation, rounded(constant)));
  };
  const LinearRegion<double>& region = piece.region;
  const Names& classes = job.classes();
  for (Index k = 0; k < region.T.rows(); ++k) {
    add(concat("score of ", classes[k]), region.T.row(k), region.c[k] < 0 ? "- " : "+ ",
        std::abs(region.c[k]));
  }
  for (const DecisionBoundary<double>& b : piece.boundaries) {
    add(concat(classes[b.first], " meets ", classes[b.second]), b.normal, "= ", b.offset);
  }
  for (Index r = 0; r < region.M.rows(); ++r) add("side", region.M.row(r), "<= ", region.l[r]);
  Names held;
  for (const ClassSubspace<double>& subspace : piece.subspaces) held.push_back(classes[subspace.class_index]);
  return section(concat("Region ", number, " holds ", listed(held), "."),
                 aligned(concat("l", std::string(region.T.cols(), 'r'), "l"), rows));
}

inline void run_regions(Job& job) {
  // An instance's answer is held until it is whole, so its size needs a limit of its own.
  constexpr std::size_t most_listed_bytes = std::size_t{256} << 20;
  const bool list = job.options().polytopes;
  if (list && job.format() == Format::csv) fail("--polytopes does not fit in a CSV row. Give --json.");
  const ChosenNeighbourhood neighbourhood(job);
  job.for_each_instance([&](const Case& c, Answer& answer) {
    const Box<double> box = box_around(job.model(), c.row.x, neighbourhood);
    const RegionOptions options{c.budget, job.engine(), c.threads};
    const bool as_text = answer.format() == Format::text;
    std::string pieces;
    std::size_t listed_count = 0;
    const auto visit = [&](const Piece<double>& piece) {
      pieces += as_text ? piece_text(job, piece, listed_count)
                        : concat(listed_count == 0 ? "" : ",", piece_json(piece).dump());
      ++listed_count;
      return pieces.size() < most_listed_bytes;
    };
    const RegionCount count =
        list ? for_each_region(job.model(), box, visit, options) : count_regions(job.model(), box, options);
    answer.add("regions", count.regions);
    answer.add("status", to_string(count.status));
    if (list) answer.add_written_list("polytopes", pieces);
    if (!as_text) return;
    const bool exact = count.status == Status::exact;
    answer.text +=
        paragraph(concat("Its neighbourhood (", neighbourhood.description(), ") holds ",
                         exact            ? "exactly "
                         : is_smooth(job) ? ""
                                          : "at least ",
                         counted(count.regions, "linear region"),
                         is_smooth(job) ? " of the network's piecewise-linear stand-in. " : ". ",
                         exact ? ""
                         : pieces.size() < most_listed_bytes
                             ? way_to_exact(job, "--radius or --features")
                             : "The list stops at 256 MB; narrow it with --radius or --features."));
    answer.text += pieces;
  });
}

}  // namespace explore::cli
