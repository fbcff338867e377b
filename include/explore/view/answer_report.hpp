#pragma once

#include <string>
#include <vector>

#include "explore/view/answer_pictures.hpp"
#include "explore/view/report.hpp"
#include "explore/view/view_choice.hpp"

namespace explore::detail {

/// `asked` is one of the answers' inquiries. `options` gets its note and its engine from it.
[[nodiscard]] std::string report_of(const Inquiry& asked, const std::vector<Answer>& answers,
                                    ReportOptions<double> options, const ViewChoice& choice,
                                    ReportExtras<double> extras);

/// `limits` is the header's sentence on those of the searches.
[[nodiscard]] std::string report_of(const Inquiry& asked, const std::vector<Answer>& answers,
                                    const PictureOptions& options, std::string limits,
                                    std::size_t max_bytes = ReportOptions<double>().max_bytes);

}  // namespace explore::detail

#ifndef EXPLORE_COMPILED
#include "explore/view/answer_report.ipp"
#endif
