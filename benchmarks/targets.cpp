// The tables of docs/performance.md. Each compares two things that are measured in the same run.

#include <cstdio>
#include <map>
#include <numeric>

#include "explore/regions/regions.hpp"
#include "explore/sensitivity/check.hpp"
#include "explore/sensitivity/featurewise.hpp"
#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"
#include "milp.hpp"
#include "monte_carlo.hpp"
#include "subjects.hpp"

namespace {

using namespace bench;
using explore::Cube;
using explore::Norm;
using Folder = std::filesystem::path;

void require(bool holds, const std::string& fault) {
  if (!holds) throw explore::Error(fault);
}

Eigen::VectorXd exact_probabilities(const Subject& s, const Eigen::VectorXd& x, int threads = 1) {
  const auto result = class_probabilities(s.model, x, Cube{}, {.budget = {.seconds = 0}, .threads = threads});
  require(result.status == explore::Status::exact, s.name + ": the probabilities are not exact.");
  return result.probabilities;
}

/// A row that is not exact in ten times the samples' time counts as slower, which leaves the median as it
/// is.
void sampling(const Folder& folder) {
  std::puts(
      "| Model | Exact | A million samples | Ratio | Rows where exact is faster |\n|---|---|---|---|---|");
  for (const char* name : {"fetal", "prosper", "compas"}) {
    const Subject s = subject(folder, name, 100);
    std::vector<double> ours;
    std::vector<double> theirs;
    int faster = 0;
    for (const auto& x : s.rows) {
      Eigen::VectorXd sampled;
      theirs.push_back(
          timed([&] { sampled = monte_carlo(s.network, uniform_in(box_around(s.model, x)), 1'000'000); }));
      const double deadline = cpu_seconds() + 10 * theirs.back();
      const explore::Budget budget{.seconds = 0, .cancelled = [&] { return cpu_seconds() > deadline; }};
      explore::ClassProbabilities<double> found;
      ours.push_back(
          timed([&] { found = class_probabilities(s.model, x, Cube{}, {.budget = budget, .threads = 1}); }));
      if (found.status != explore::Status::exact) {
        ours.back() = explore::detail::infinity<double>;
        continue;
      }
      require((found.probabilities - sampled).cwiseAbs().maxCoeff() < 3e-3,
              s.name + ": the samples disagree.");
      faster += ours.back() < theirs.back() ? 1 : 0;
    }
    std::printf("| `%s` | %.2g s | %.2g s | %.2g | %d of %zu |\n", name, quantile(ours, 0.5),
                quantile(theirs, 0.5), quantile(theirs, 0.5) / quantile(ours, 0.5), faster, s.rows.size());
  }
}

/// A little over the least feature-wise distance, in ranges. explore starts from it, so the solver gets it
/// free.
double reach_of(const Subject& s, const Eigen::VectorXd& x) {
  const auto domain = box_around(s.model, x, Cube{1});
  const auto alone = featurewise_distances(s.model, x).features;
  double reach = 1;
  for (Eigen::Index i = 0; i < x.size(); ++i) {
    for (const auto& change : {alone[i].down, alone[i].up}) {
      if (change) reach = std::min(reach, 1.01 * change->amount / (domain.upper[i] - domain.lower[i]));
    }
  }
  return reach;
}

void milp(const Folder& folder) {
  constexpr int patience = 10;
  const bool highs = NearestMilp::has_highs();
  std::printf(
      "| Model | Norm | explore | %s | Ratio | Rows that it left at %d s |\n|---|---|---|---|---|---|\n",
      highs ? "HiGHS" : "GLPK", patience);
  for (const auto& [name, norm] : {std::pair("fetal", Norm::l1),
                                   {"fetal", Norm::linf},
                                   {"compas", Norm::l1},
                                   {"compas", Norm::linf},
                                   {"fetal21", Norm::linf}}) {
    const Subject s = subject(folder, name);
    double ours = 0;
    double theirs = 0;
    int unfinished = 0;
    for (const auto& x : s.rows) {
      explore::NearestBoundary<double> nearest;
      const explore::NearestOptions options{.metric = {norm}, .budget = {.seconds = 0}};
      ours += timed([&] { nearest = nearest_boundary(s.model, x, options); });
      const NearestMilp program(s.network, x, box_around(s.model, x, Cube{1}), norm, reach_of(s, x));
      NearestMilp::Solution solution;
      theirs += timed([&] {
        solution = highs ? program.solve_with_highs(folder, patience) : program.solve_with_glpk(patience);
      });
      const double excess = solution.distance - nearest.boundary.value().distance;
      const double slack = 1e-5 + 1e-4 * nearest.boundary->distance;  // The solver's own tolerances.
      require(excess > -slack && (excess < slack || !solution.optimal),
              explore::detail::concat(s.name, ": the distances differ by ", excess, "."));
      unfinished += solution.optimal ? 0 : 1;
    }
    std::printf("| `%s` | %s | %.3g s | %.3g s | %.0f | %d |\n", name, norm == Norm::l1 ? "L1" : "L-infinity",
                ours, theirs, theirs / ours, unfinished);
  }
}

void threads(const Folder& folder) {
  const Subject s = subject(folder, "compas");
  const Subject batch = subject(folder, "fetal", 426);
  const auto compare = [](const char* what, const std::function<void(int)>& work) {
    std::vector<double> ones;
    std::vector<double> twos;
    for (int repeat = 0; repeat < 3; ++repeat) {
      ones.push_back(timed([&] { work(1); }, wall_seconds));
      twos.push_back(timed([&] { work(2); }, wall_seconds));
    }
    const double one = quantile(ones, 0.5);
    const double two = quantile(twos, 0.5);
    std::printf("| %s | %.3g s | %.3g s | %.2f |\n", what, one, two, one / two);
  };
  std::puts("| Probabilities | One thread | Two | Ratio |\n|---|---|---|---|");
  compare("`compas` row 2", [&](int count) { exact_probabilities(s, s.rows[2], count); });
  compare("`fetal`, all 426 rows", [&](int count) {
    explore::detail::parallel_for(batch.rows.size(), count,
                                  [&](std::size_t i) { exact_probabilities(batch, batch.rows[i]); });
  });
}

void growth(const Folder& folder) {
  const Subject s = subject(folder, "fetal_deep", 1);
  const auto count = [&](double radius) {
    return static_cast<double>(count_regions(s.model, box_around(s.model, s.rows[0], Cube{radius}),
                                             {.budget = {.seconds = 0}, .threads = 1})
                                   .regions);
  };
  std::puts("| Radius | Regions | Time a region | Peak memory of the process |\n|---|---|---|---|");
  const auto report = [&](double radius, int repeats) {
    double regions = 0;
    std::vector<double> seconds;
    while (std::ssize(seconds) < repeats) seconds.push_back(timed([&] { regions = count(radius); }));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("| %.3g | %.0f | %.2f µs | %.0f MB |\n", radius, regions,
                1e6 * quantile(seconds, 0.5) / regions, static_cast<double>(usage.ru_maxrss) / 1024);
  };
  double radius = 0.02;
  for (const double wanted : {1e4, 1e5, 1e6}) {
    for (int step = 0; step < 6; ++step) radius *= std::pow(wanted / count(radius), 0.25);
    report(radius, 5);
  }
  report(0.1, 1);
}

void deadline(const Folder& folder) {
  const Subject s = subject(folder, "fetal", 426);
  std::puts(
      "| Radius | Median | 99th percentile | Proven | Counterexample | Unknown |\n|---|---|---|---|---|---|");
  for (const double radius : {0.02, 0.1, 0.2}) {
    std::vector<double> seconds;
    std::map<explore::Verdict, int> verdicts;
    for (const auto& x : s.rows) {
      const auto box = box_around(s.model, x, Cube{radius});
      seconds.push_back(timed(
          [&] { ++verdicts[check_decision(s.model, x, box, {.budget = {.seconds = 0.005}}).verdict]; }));
    }
    std::printf("| %g | %.2f ms | %.2f ms | %d | %d | %d |\n", radius, 1e3 * quantile(seconds, 0.5),
                1e3 * quantile(seconds, 0.99), verdicts[explore::Verdict::proven],
                verdicts[explore::Verdict::counterexample], verdicts[explore::Verdict::unknown]);
  }
}

/// Errors are root mean squares over rows and classes. Ours is the spread over seeds. That of plain sampling
/// is sqrt(p (1 - p) / n), for the n samples that it draws in the time that ours took.
template <class Shape, class MakeDraw>
void error_against_time(const Subject& s, const char* what, const Shape& shape, const MakeDraw& draw_around) {
  constexpr int seeds = 6;
  constexpr int samples = 500'000;
  std::vector<Eigen::VectorXd> sampled;
  std::vector<double> rates;
  for (const auto& x : s.rows)
    rates.push_back(samples /
                    timed([&] { sampled.push_back(monte_carlo(s.network, draw_around(x), samples)); }));
  for (const double limit : {0.1, 0.3, 1.0}) {
    double ours = 0;
    double theirs = 0;
    for (std::size_t r = 0; r < s.rows.size(); ++r) {
      Eigen::MatrixXd found(sampled[r].size(), seeds);
      const double seconds = timed([&] {
        for (int seed = 0; seed < seeds; ++seed) {
          const explore::ProbabilityOptions options{.tolerance = 0,
                                                    .seed = static_cast<std::uint64_t>(seed),
                                                    .budget = {.seconds = limit},
                                                    .threads = 1};
          found.col(seed) = class_probabilities(s.model, s.rows[r], shape, options).probabilities;
        }
      });
      const Eigen::VectorXd mean = found.rowwise().mean();
      require((mean - sampled[r]).cwiseAbs().maxCoeff() < 5e-3, s.name + ": the samples disagree.");
      ours += (found.colwise() - mean).squaredNorm() / (seeds - 1);
      theirs += (1 - mean.squaredNorm()) / (rates[r] * seconds / seeds);
    }
    const auto count = static_cast<double>(s.rows.size() * s.model.classes().size());
    std::printf("| `%s`, %s | %g s | %.1e | %.1e | %.1f |\n", s.name.c_str(), what, limit,
                std::sqrt(ours / count), std::sqrt(theirs / count), std::sqrt(theirs / ours));
  }
}

void error(const Folder& folder) {
  std::puts("| Case | Time | explore's error | Monte Carlo's | Ratio |\n|---|---|---|---|---|");
  const Subject small = subject(folder, "fetal");
  error_against_time(small, "Gaussian of 0.05", explore::Gaussian{}, [&](const Eigen::VectorXd& x) {
    return normal_in(box_around(small.model, x, Cube{1}), x, 0.05);
  });
}

void dimension(const Folder& folder) {
  const Subject s = subject(folder, "fetal21");
  std::puts("| Varying features | Exact within 10 s | Median | Widest bounds |\n|---|---|---|---|");
  for (const int d : {7, 8, 9, 10, 12}) {
    explore::ProbabilityOptions options{.features = std::vector<Eigen::Index>(d), .threads = 1};
    std::iota(options.features.begin(), options.features.end(), 0);
    std::vector<double> seconds;
    int exact = 0;
    double widest = 0;
    for (const auto& x : s.rows) {
      seconds.push_back(timed([&] {
        const auto result = class_probabilities(s.model, x, Cube{}, options);
        exact += result.status == explore::Status::exact ? 1 : 0;
        widest = std::max(widest, (result.upper - result.lower).maxCoeff());
      }));
    }
    std::printf("| %d | %d of %zu | %.2g s | %.2g |\n", d, exact, s.rows.size(), quantile(seconds, 0.5),
                widest);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)(const Folder&)> tables{
      {"sampling", sampling}, {"milp", milp},   {"threads", threads},    {"growth", growth},
      {"deadline", deadline}, {"error", error}, {"dimension", dimension}};
  if (argc != 3 || !tables.contains(argv[1])) {
    std::fputs("Usage: benchmark_targets TABLE ROWS_FOLDER. scripts/benchmark runs it.\n", stderr);
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    tables.at(argv[1])(std::filesystem::absolute(argv[2]));
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 1;
  }
}
