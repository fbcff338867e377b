#pragma once

#include "explore/view/study_pictures.hpp"
#include "options.hpp"

namespace explore::cli {

[[nodiscard]] PictureOptions picture_options(const Options& options);

/// @throws Error unless the path is empty, or one at which a file can be written without harm to an input.
void check_destination(const Options& options, std::string_view option, const std::string& given);

/// The files of --svg and --report. Faults in their options are found before any row is explained.
class Pictures {
 public:
  /// `options` must outlive this.
  Pictures(const Study& study, const Options& options);

  void add(Answer answer);
  /// Writes nothing after Ctrl-C.
  void write() const;

 private:
  const Options* options_;
  PictureOptions look_;
  std::vector<Answer> answers_;
  std::size_t rows_ = 0;
};

}  // namespace explore::cli
