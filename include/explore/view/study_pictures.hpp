#pragma once

#include <string>
#include <vector>

#include "explore/study/study.hpp"
#include "explore/view/picture_options.hpp"

namespace explore {

/// Finds the faults in the options before any row is explained.
/// @throws Error
void check_pictures(const Study& study, const PictureOptions& options);

/// An SVG figure of one answer, with the study's background as its data. The request's limits apply.
[[nodiscard]] std::string figure_svg(const Answer& answer, const PictureOptions& options = {});

/// The data of the same view, in raw units, as one JSON object (docs/pictures.md).
[[nodiscard]] std::string view_json(const Answer& answer, const PictureOptions& options = {});

/// An interactive page on answers of one study.
/// @throws Error if there are none, or if they measure distance in different ways.
[[nodiscard]] std::string report_html(const std::vector<Answer>& answers, const PictureOptions& options = {});

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/view/study_pictures.ipp"
#endif
