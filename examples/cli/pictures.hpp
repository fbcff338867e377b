#pragma once

#include "explore/view/findings.hpp"
#include "job.hpp"

namespace explore::cli {

/// The files of --svg and --report. Faults in their options are found before any row is explained.
class Pictures {
 public:
  explicit Pictures(const Job& job);

  [[nodiscard]] bool wanted() const;
  /// A row, with its name and the outline of its neighbourhood. The caller adds the results.
  [[nodiscard]] Findings<double> start(const Row& row) const;
  void add(Findings<double> findings);
  /// Writes nothing after Ctrl-C.
  void write() const;

 private:
  const Job* job_;
  std::optional<FeaturePair> pair_;
  std::vector<Findings<double>> findings_;
  std::size_t rows_ = 0;
};

}  // namespace explore::cli
