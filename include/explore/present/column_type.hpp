#pragma once

namespace explore {

/// What a column of findings holds, in the rows where it is not empty.
enum class ColumnType { number, whole_number, truth, text };

}  // namespace explore
