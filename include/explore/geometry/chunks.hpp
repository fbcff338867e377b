#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "explore/core/types.hpp"

// Rows of floats, padded to whole chunks that fill the widest vector unit.
namespace explore::detail {

inline constexpr Index chunk_size = 16;

/// A chunk that straddles two cache lines takes twice as long to read. GCC 12 warns, wrongly, about Eigen's
/// own allocator.
template <class Number>
struct ChunkAllocator {
  using value_type = Number;
  static constexpr std::align_val_t alignment{chunk_size * sizeof(float)};

  ChunkAllocator() = default;
  template <class Other>
  ChunkAllocator(const ChunkAllocator<Other>& /*other*/) {}

  [[nodiscard]] Number* allocate(std::size_t count) {
    return static_cast<Number*>(::operator new(count * sizeof(Number), alignment));
  }
  void deallocate(Number* numbers, std::size_t /*count*/) { ::operator delete(numbers, alignment); }
  bool operator==(const ChunkAllocator&) const = default;
};

using Chunks = std::vector<float, ChunkAllocator<float>>;

[[nodiscard]] constexpr Index whole_chunks(Index size) {
  return (size + chunk_size - 1) & -chunk_size;
}

}  // namespace explore::detail
