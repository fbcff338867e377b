// Figures, reports and the live page.

#include "explore/view/answer_report.ipp"
#include "explore/view/live.ipp"
#include "explore/view/study_pictures.ipp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(draw_figure);
EXPLORE_INSTANTIATE(write_report);
}  // namespace explore::detail
