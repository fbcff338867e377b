#pragma once

#include "explore/data/columns.hpp"
#include "explore/view/picture_options.hpp"
#include "options.hpp"

// From the small languages of the options' values to the library's types.
namespace explore::cli {

using Features = std::vector<Feature<double>>;

/// It reads only the options that the command uses. Ctrl-C cancels it.
[[nodiscard]] Request request_of(const Command& command, const Options& options, const Features& features);

[[nodiscard]] std::vector<double> numbers_in(std::string_view option, std::string_view list);

/// `A,B=25:45`
[[nodiscard]] std::vector<Grouping> groups_in(const Names& lists, const Features& features);

/// `8x8`, or `none` for no sizes.
[[nodiscard]] std::vector<Index> image_shape_in(const std::string& text);

/// `A=1,B=-2`, where a bare name has the weight 1.
[[nodiscard]] FeatureMix mix_in(const std::string& list);

/// `LO:HI,...`
[[nodiscard]] Spans spans_in(std::string_view list, const Features& features);

}  // namespace explore::cli
