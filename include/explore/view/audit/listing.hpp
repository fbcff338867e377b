#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <ostream>
#include <span>
#include <string>

#include "explore/present/audit/words.hpp"
#include "explore/study/audit/scratch_file.hpp"
#include "explore/view/scene_json.hpp"

namespace explore::detail {

/// The page's list of all rows, in the form that report/audit/ describes.
class Listing {
 public:
  void add(const AuditRow& row) {
    const std::string text = concat(file_.size() == 0 ? "" : ",", script_text(entry_of(row)));
    file_.append(std::as_bytes(std::span(text)));
  }

  [[nodiscard]] std::size_t bytes() const { return file_.size(); }

  /// The items of a JSON list.
  void write_to(std::ostream& page) const {
    std::array<char, 1 << 14> block{};
    for (std::size_t position = 0; position < file_.size(); position += block.size()) {
      const std::span part(block.data(), std::min(block.size(), file_.size() - position));
      file_.read(position, std::as_writable_bytes(part));
      page.write(part.data(), std::ssize(part));
    }
  }

 private:
  using PageJson = nlohmann::json;

  template <class Held>
  [[nodiscard]] static PageJson nullable(const std::optional<Held>& held) {
    return held ? PageJson(*held) : PageJson();
  }

  /// All of them, or of a wide model those that matter most, so that 5,000 rows stay within the page's size.
  [[nodiscard]] static PageJson values_of(const AuditRow& row) {
    constexpr std::size_t most_bytes = 600;
    constexpr std::size_t bytes_around_a_value = 3;
    constexpr std::size_t bytes_of_a_key = 7;
    Names texts;
    std::size_t bytes = 0;
    for (const Value& value : row.instance) {
      texts.push_back(cell_text(value));
      bytes += texts.back().size() + bytes_around_a_value;
    }
    if (bytes <= most_bytes) return texts;
    std::vector<std::size_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    const auto weight = [&](std::size_t i) {
      const auto is_it = [&](const Reason& reason) { return reason.feature == static_cast<Index>(i); };
      return std::pair(std::any_of(row.reasons.begin(), row.reasons.end(), is_it),
                       row.shap.empty() ? 0 : std::abs(row.shap[i]));
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return weight(a) > weight(b); });
    PageJson some = PageJson::object();
    bytes = 0;
    for (const std::size_t i : order) {
      bytes += texts[i].size() + bytes_around_a_value + bytes_of_a_key;
      if (bytes > most_bytes) break;
      some[concat(i)] = texts[i];
    }
    return some;
  }

  /// Of a recourse that changes many features, the page has only the count.
  [[nodiscard]] static std::string advice_of(const AuditRow& row) {
    constexpr std::size_t most_bytes = 400;
    if (row.advice.size() <= most_bytes) return row.advice;
    const auto is_set = [](const Value& value) { return !std::holds_alternative<std::monostate>(value); };
    return concat("It changes ",
                  counted(std::count_if(row.changed_to.begin(), row.changed_to.end(), is_set), "feature"),
                  ", which the audit's CSV file lists.");
  }

  [[nodiscard]] static PageJson entry_of(const AuditRow& row) {
    PageJson groups = PageJson::array();
    PageJson flips = PageJson::array();
    for (std::size_t g = 0; g < row.groups.size(); ++g) {
      const GroupEntry& entry = row.groups[g];
      groups.push_back(cell_text(entry.value));
      flips.push_back(entry.flips || !row.plan->groups[g].feature ? entry.change : "?");
    }
    PageJson reasons = PageJson::array();
    const std::string_view about = row.reasons_trust.status == Status::exact ? "" : "≈ ";
    for (const Reason& reason : row.reasons)
      reasons.push_back(PageJson::array({reason.feature, concat(about, typeset(with_sign(reason.effect)))}));
    const char* recourse = row.recourse.value                    ? "found"
                           : row.recourse.status == Status::none ? "none"
                           : row.recourse.status                 ? "unknown"
                                                                 : "";
    return PageJson::array({row.number, nullable(row.id), row.class_index, nullable(row.true_class),
                            to_digits(row.confidence, 6), confidence_text(row), nullable(row.distance.value),
                            searched_text(row.distance), nullable(row.stays.value), stays_text(row.stays),
                            groups, flips, reasons, recourse, nullable(row.recourse.value),
                            searched_text(row.recourse), advice_of(row), values_of(row)});
  }

  ScratchFile file_;
};

}  // namespace explore::detail
