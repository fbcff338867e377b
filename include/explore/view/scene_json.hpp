#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "explore/view/marks.hpp"

// Scenes in the form that report/data.js describes.
namespace explore::detail {

/// Its keys are sorted, unlike those of a Record.
using PageJson = nlohmann::json;

/// JSON that cannot end the script element that holds it.
[[nodiscard]] inline std::string script_text(const nlohmann::json& value) {
  std::string safe;
  for (const char c : value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
    safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return safe;
}

/// Values that many pictures share, stored once.
class Pool {
 public:
  [[nodiscard]] std::size_t index_of(nlohmann::json value) {
    const auto [entry, is_new] = indices_.emplace(script_text(value), values_.size());
    if (is_new) {
      bytes_ += entry->first.size() + 1;
      values_.push_back(std::move(value));
    }
    return entry->second;
  }
  [[nodiscard]] const nlohmann::json& values() const { return values_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::map<std::string, std::size_t> indices_;
  nlohmann::json values_ = nlohmann::json::array();
  std::size_t bytes_ = 0;
};

/// Each score's terms as the top 24 bits of a float, then each coordinate in 18 bits, then a space. A digit
/// is 6 bits, as a character from '?' to '~' with '>' for the backslash.
[[nodiscard]] inline std::string pack_region(const Slice::Region& region, const Window& window) {
  std::string text;
  const auto put = [&](std::uint32_t value, int digits) {
    while (digits-- > 0) {
      const auto digit = static_cast<char>('?' + (value >> (6 * digits) & 63));
      text += digit == '\\' ? '>' : digit;
    }
  };
  for (const auto& score : region.scores) {
    for (const double term : score)
      put((std::bit_cast<std::uint32_t>(static_cast<float>(term)) + 128) >> 8, 4);
  }
  for (const PlanePoint corner : region.polygon) {
    const PlanePoint p = to_unit(window, corner);
    for (const double value : {p.x, p.y})
      put(static_cast<std::uint32_t>(std::lround(std::clamp(value, 0.0, 1.0) * ((1 << 18) - 1))), 3);
  }
  return text + ' ';
}

/// The regions that fit in `bytes`, nearest to `home` first.
[[nodiscard]] inline std::string pack_regions(const Slice& plane, PlanePoint home, std::size_t bytes) {
  home = to_unit(plane.window, home);
  std::multimap<double, const Slice::Region*> by_distance;
  for (const Slice::Region& region : plane.regions) {
    const Polygon outline = to_unit(plane.window, region.polygon);
    double distance = encloses({outline}, home) ? 0 : infinity<double>;
    for (std::size_t k = 0; k < outline.size(); ++k)
      distance = std::min(distance, length(home - foot(home, outline[k], outline[(k + 1) % outline.size()])));
    by_distance.emplace(distance, &region);
  }
  std::string text;
  for (const auto& [distance, region] : by_distance) {
    const std::string packed = pack_region(*region, plane.window);
    if (text.size() + packed.size() > bytes) break;
    text += packed;
  }
  return text;
}

[[nodiscard]] inline double brief(double value, double scale = 1e6) {
  return std::round(value * scale) / scale;
}

/// A digit for each point of the data.
[[nodiscard]] inline std::string nearness_text(const std::vector<int>& levels) {
  std::string text;
  for (const int level : levels) text += static_cast<char>('0' + level);
  return text;
}

class SceneWriter {
 public:
  using Json = nlohmann::json;

  /// A reply of the live page stands alone, and so holds its glyphs and keys in place of their indices.
  enum class Sharing { pooled, in_place };

  explicit SceneWriter(Sharing sharing = Sharing::pooled) : sharing_(sharing) {}

  [[nodiscard]] Json glyph(const Glyph& shape) {
    const Pen& pen = shape.pen;
    Json attributes{{"fill", pen.fill}, {"stroke", pen.stroke}, {"stroke-width", pen.width}};
    if (!pen.dash.empty()) attributes["stroke-dasharray"] = pen.dash;
    if (pen.opacity != 1) attributes["opacity"] = pen.opacity;
    return reference(glyphs, {{"path", shape.path}, {"attributes", std::move(attributes)}});
  }

  [[nodiscard]] Json picture(const Scene& scene, const Slice& plane) {
    const Window& window = plane.window;
    Json result{{"pair", {plane.pair.horizontal, plane.pair.vertical}},
                {"whole", plane.whole},
                {"curved", is_curved(plane)},
                {"window", {{window.lower.x, window.lower.y}, {window.upper.x, window.upper.y}}},
                {"view", view(scene.view)},
                {"closeUp", scene.close_up ? view(*scene.close_up) : Json()},
                {"inset", {scene.inset.x > Scene::pixels / 2, scene.inset.y > Scene::pixels / 2}},
                {"ground", marks(scene.ground)},
                {"marks", marks(scene.marks)},
                {"labels", Json::array()},
                {"regionCount", plane.regions.size()}};
    for (const std::vector<Polygon>& rings : plane.areas) {
      Json outlines = Json::array();
      for (const Polygon& ring : to_unit(window, rings)) outlines.push_back(flat(ring));
      result["areas"].push_back(std::move(outlines));
    }
    for (const Label& text : scene.labels) result["labels"].push_back(label(text));
    result["keys"] = legend(scene.keys);
    return result;
  }

  [[nodiscard]] Json legend(const std::vector<Key>& entries) {
    Json result = Json::array();
    for (const Key& key : entries) {
      Json swatch = Json::array();
      for (const Glyph& shape : key.swatch) swatch.push_back(glyph(shape));
      result.push_back(reference(
          keys, {{"layer", key.layer}, {"title", key.title}, {"text", key.text}, {"swatch", swatch}}));
    }
    return result;
  }

  Pool glyphs;
  Pool keys;

 private:
  [[nodiscard]] Json reference(Pool& pool, Json value) const {
    return sharing_ == Sharing::pooled ? Json(pool.index_of(std::move(value))) : value;
  }

  [[nodiscard]] static Json view(const View& v) {
    return {brief(v.corner.x), brief(v.corner.y), brief(v.size)};
  }

  [[nodiscard]] static Json flat(const Polygon& points) {
    Json list = Json::array();
    for (const PlanePoint p : points) list.insert(list.end(), {brief(p.x), brief(p.y)});
    return list;
  }

  [[nodiscard]] Json marks(const std::vector<Mark>& list) {
    Json result = Json::array();
    for (const Mark& mark : list) {
      result.push_back(Json::array({mark.layer, glyph(mark.glyph)}));
      if (!mark.glyph.path.empty()) result.back().push_back(flat({mark.at}));
      for (const Polygon& line : mark.lines) result.back().push_back(flat(line));
    }
    return result;
  }

  [[nodiscard]] static Json label(const Label& text) {
    Json places = Json::array();
    for (const auto& [at, side, gap, shift] : text.places)
      places.push_back({brief(at.x), brief(at.y), side.x, side.y, brief(gap, 10), std::lround(shift.x),
                        std::lround(shift.y)});
    return {{"layer", text.layer},        {"lines", text.lines},
            {"colour", text.colour},      {"size", {std::lround(text.size().x), std::lround(text.size().y)}},
            {"places", places},           {"area", text.names_area},
            {"clearance", text.clearance}};
  }

  Sharing sharing_;
};

}  // namespace explore::detail
