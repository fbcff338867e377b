#pragma once

#include <nlohmann/json.hpp>
#include <numbers>

#include "explore/view/slice.hpp"
#include "support/models.hpp"

// For reading pictures. The geometry here shares no code with the view's.
namespace explore::test {

inline double shoelace(const Polygon& ring) {
  double sum = 0;
  for (std::size_t a = ring.size() - 1, b = 0; b < ring.size(); a = b++)
    sum += (ring[a].x - ring[b].x) * (ring[a].y + ring[b].y) / 2;
  return sum;
}

inline int winding(const Polygon& ring, PlanePoint p) {
  double angle = 0;
  for (std::size_t a = ring.size() - 1, b = 0; b < ring.size(); a = b++) {
    const PlanePoint u = ring[a] - p;
    const PlanePoint v = ring[b] - p;
    angle += std::atan2(u.x * v.y - u.y * v.x, u.x * v.x + u.y * v.y);
  }
  return static_cast<int>(std::lround(angle / (2 * std::numbers::pi)));
}

inline int winding(const std::vector<Polygon>& rings, PlanePoint p) {
  int sum = 0;
  for (const Polygon& ring : rings) sum += winding(ring, p);
  return sum;
}

inline PlanePoint centre(const Polygon& convex) {
  PlanePoint sum;
  for (const PlanePoint p : convex) sum = sum + p;
  return 1 / static_cast<double>(convex.size()) * sum;
}

inline PlanePoint random_place(Random& random, const Window& window) {
  return {random.uniform(window.lower.x, window.upper.x), random.uniform(window.lower.y, window.upper.y)};
}

inline nlohmann::json data_of(const std::string& page) {
  const std::string opening = R"(type="application/json">)";
  const std::size_t start = page.find(opening) + opening.size();
  return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
}

}  // namespace explore::test
