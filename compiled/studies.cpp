// Tables, studies, and their findings as text and pictures.

#include "explore/data/columns.ipp"
#include "explore/data/data.ipp"
#include "explore/data/table.ipp"
#include "explore/present/batch_summary.ipp"
#include "explore/present/present.ipp"
#include "explore/study/study.ipp"
#include "explore/view/study_pictures.ipp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(find_data_anchor);
EXPLORE_INSTANTIATE(printed_steps);
EXPLORE_INSTANTIATE(slice_of);
EXPLORE_INSTANTIATE(draw_figure);
EXPLORE_INSTANTIATE(write_report);
}  // namespace explore::detail
