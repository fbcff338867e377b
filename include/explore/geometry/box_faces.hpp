#pragma once

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "explore/geometry/space_polygon.hpp"

// Where boxes of different colours meet, in three dimensions. Boxes that meet share the very same number.
namespace explore::detail {

struct ColouredBox {
  SpacePoint lower;
  SpacePoint upper;
  Index colour = 0;
};

/// A rectangle at right angles to `axis`, along which its two corners are equal.
struct BoxFace {
  int axis = 0;
  Index below = 0;  ///< The colours on its two sides.
  Index above = 0;
  SpacePoint lower;
  SpacePoint upper;
};

/// Joins the faces that continue each other along the axis `turn` places after their own.
inline void join_faces(std::vector<BoxFace>& faces, int turn) {
  const auto strip_of = [turn](const BoxFace& face) {
    const int across = (face.axis + 3 - turn) % 3;
    return std::tuple(face.axis, face.lower[face.axis], face.below, face.above, face.lower[across],
                      face.upper[across]);
  };
  const auto along = [turn](const BoxFace& face) { return (face.axis + turn) % 3; };
  std::sort(faces.begin(), faces.end(), [&](const BoxFace& a, const BoxFace& b) {
    return std::pair(strip_of(a), a.lower[along(a)]) < std::pair(strip_of(b), b.lower[along(b)]);
  });
  std::vector<BoxFace> joined;
  for (const BoxFace& face : faces) {
    const int a = along(face);
    if (!joined.empty() && strip_of(joined.back()) == strip_of(face) &&
        joined.back().upper[a] == face.lower[a]) {
      joined.back().upper[a] = face.upper[a];
    } else {
      joined.push_back(face);
    }
  }
  faces = std::move(joined);
}

/// Adds the faces between the boxes that end at one place of an axis and those that begin there.
inline void add_faces_between(const std::vector<const ColouredBox*>& ending,
                              const std::vector<const ColouredBox*>& beginning, int axis,
                              std::vector<BoxFace>& faces) {
  for (const ColouredBox* below : ending) {
    for (const ColouredBox* above : beginning) {
      if (below->colour == above->colour) continue;
      BoxFace face{axis, below->colour, above->colour, {}, {}};
      bool has_area = true;
      for (int a = 0; a < 3; ++a) {
        face.lower[a] = std::max(below->lower[a], above->lower[a]);
        face.upper[a] = std::min(below->upper[a], above->upper[a]);
        has_area = has_area && (a == axis || face.lower[a] < face.upper[a]);
      }
      if (has_area) faces.push_back(face);
    }
  }
}

[[nodiscard]] inline std::vector<BoxFace> faces_between(const std::vector<ColouredBox>& boxes) {
  std::vector<BoxFace> faces;
  for (int axis = 0; axis < 3; ++axis) {
    std::map<double, std::vector<const ColouredBox*>> ending;
    std::map<double, std::vector<const ColouredBox*>> beginning;
    for (const ColouredBox& box : boxes) {
      ending[box.upper[axis]].push_back(&box);
      beginning[box.lower[axis]].push_back(&box);
    }
    for (const auto& [at, below] : ending) add_faces_between(below, beginning[at], axis, faces);
  }
  for (const int turn : {1, 2, 1}) join_faces(faces, turn);
  return faces;
}

/// Counter-clockwise as seen from above.
[[nodiscard]] inline std::vector<SpacePoint> corners_of(const BoxFace& face) {
  std::vector<SpacePoint> corners{face.lower, face.lower, face.upper, face.upper};
  const int next = (face.axis + 1) % 3;
  corners[1][next] = face.upper[next];
  corners[3][next] = face.lower[next];
  return corners;
}

}  // namespace explore::detail
