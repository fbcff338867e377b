// Model files and schemas.

#include "explore/io/read_model.hpp"
#include "explore/io/schema.hpp"
#include "instantiate.hpp"

namespace explore {
EXPLORE_INSTANTIATE(parse_json_model);
EXPLORE_INSTANTIATE(parse_onnx);
EXPLORE_INSTANTIATE(parse_schema);
EXPLORE_INSTANTIATE(to_schema_json);
}  // namespace explore
