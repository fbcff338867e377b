// Tables, studies, and their findings as text.

#include "explore/data/columns.ipp"
#include "explore/data/data.ipp"
#include "explore/data/table.ipp"
#include "explore/present/batch_summary.ipp"
#include "explore/present/present.ipp"
#include "explore/study/study.ipp"
#include "instantiate.hpp"

namespace explore::detail {
EXPLORE_INSTANTIATE(find_data_anchor);
EXPLORE_INSTANTIATE(printed_steps);
}  // namespace explore::detail
