#pragma once

#include <cstdint>
#include <string_view>

#include "explore/core/error.hpp"

namespace explore::detail {

/// The most of something that a file may hold. It is checked before the memory or time is spent.
struct Limit {
  std::int64_t most;
  std::string_view what;

  void check(std::int64_t count) const {
    if (count > most) {
      fail("the limit of ", most, " ", what, " is exceeded. Use a smaller model, or if this one is small, ",
           "export it again.");
    }
  }
};

namespace limits {

inline constexpr Limit file_bytes{1 << 28, "bytes in a file"};
inline constexpr Limit nesting{1'100, "levels of nesting"};  // LightGBM nests once for each level of a tree.
inline constexpr Limit features{100'000, "features"};
inline constexpr Limit classes{10'000, "classes"};
inline constexpr Limit categories{65'536, "categories in a feature"};

inline constexpr Limit tree_depth{1'000, "levels in a tree"};
inline constexpr Limit tree_nodes{4'000'000, "tree nodes"};
inline constexpr Limit tree_values{1 << 25, "leaf scores and listed categories"};

inline constexpr Limit neurons{500'000, "neurons"};
inline constexpr Limit weights{1 << 26, "weights in a network"};

inline constexpr Limit graph_entries{500'000, "nodes, edges, attributes and initializers"};
inline constexpr Limit tensor_rank{8, "axes in a tensor"};
inline constexpr Limit tensor_size{1 << 24, "values in a tensor"};
inline constexpr Limit computed_size{1 << 19, "values in a tensor that depends on the inputs"};
inline constexpr Limit graph_bytes{1 << 29, "bytes to evaluate the graph"};
inline constexpr Limit graph_steps{1 << 28, "steps to evaluate the graph"};

}  // namespace limits

/// A running total that stays within a limit.
class Tally {
 public:
  explicit Tally(Limit limit) : limit_(limit) {}

  /// Adds count * each, without overflow.
  void add(std::int64_t count, std::int64_t each = 1) {
    total_ += each > 0 && count > limit_.most / each ? limit_.most + 1 : count * each;
    limit_.check(total_);
  }

 private:
  Limit limit_;
  std::int64_t total_ = 0;
};

}  // namespace explore::detail
