#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/measures/anchor_for_data.hpp"
#include "explore/study/study.hpp"

namespace explore::detail {

/// A checked claim, in words and as facts.
class ClaimTelling {
 public:
  /// `checked` must outlive this.
  explicit ClaimTelling(const CheckedClaim& checked)
      : result_(checked),
        property_(checked.property),
        asked_(inquiry_of(checked)),
        features_(asked_.model().features()),
        classes_(asked_.model().classes()) {}

  /// The finding, with the domain in which it holds.
  [[nodiscard]] std::string sentence() const {
    if (result_.verdict == Verdict::proven)
      return concat("Proven: ", claim(true), " ", domain_in_words("throughout"), ".");
    if (result_.verdict == Verdict::violated)
      return concat("Violated: ", claim(false), " ", domain_in_words("within"), ".");
    return concat("Unknown: there is neither a proof nor a witness against the claim that ", claim(true), " ",
                  domain_in_words("throughout"), ".");
  }

  /// The finding, the background's rows for which it fails, and its effect.
  [[nodiscard]] std::string in_brief() const {
    return concat(trimmed(concat(sentence(), " ", rows_in_words(), effect_in_words())));
  }

  [[nodiscard]] std::string text() const {
    const std::string decision = decision_in_words(asked_, percent);
    const std::string sizes = concat(rows_in_words(), effect_in_words(), ending_in_words());
    return concat(paragraph(ranges_in_words(asked_.study->data), 0),
                  decision.empty() ? "" : paragraph(decision, 0), "\n", paragraph(sentence(), 0),
                  sizes.empty() ? "" : section(trimmed(sizes), ""), witness_text(), region_text());
  }

  void add_to(Record& record) const {
    record.add("property", property_name());
    record.add_key("features", asked_.names.feature_names());
    record.add_key("changed", changed_names());
    record.add("verdict", verdict_in_json(result_.verdict));
    record.add("finding", sentence());
    record.add("effect", or_null(result_.effect));
    record.add("effect_bound", or_null(result_.effect_bound));
    record.add("of_class", has_class_lead() ? Json(classes_[result_.of_class]) : Json(), ColumnType::text);
    record.add("rows", result_.rows.size());
    record.add("row_share", result_.rows_in_domain > 0 ? Json(row_share()) : Json());
    record.add("rows_in_domain", result_.rows_in_domain);
    record.add("rows_undecided", result_.rows_undecided);
    add_witness(record);
    record.add_key("effect_points", points_json(result_.effect_points));
    const std::optional<ViolatingRegion>& region = result_.region;
    record.add_key("rule", region ? Json(rule_lines(features_, region->conditions)) : Json());
    record.add_column("rule", region ? Json(rule_text(features_, region->conditions)) : Json(),
                      ColumnType::text);
    record.add("rule_rows", region ? Json(region->rows) : Json(), ColumnType::whole_number);
    record.add_key("region", region ? conditions_json(features_, region->conditions) : Json());
    record.add_key("domain", conditions_json(features_, result_.domain));
    record.add_key("failing_rows", row_numbers(result_.rows));
    record.add_ending("", result_, asked_.request);
  }

 private:
  [[nodiscard]] std::string_view property_name() const {
    if (property_.increasing) return "increasing";
    if (property_.decreasing) return "decreasing";
    if (property_.same_as) return "same_as";
    return property_.always ? "always" : "ignores";
  }

  [[nodiscard]] Names changed_names() const {
    Names names;
    for (const Index i : result_.changed) names.push_back(features_[i].name);
    return names;
  }

  [[nodiscard]] bool has_class_lead() const {
    return !asked_.is_regressor() && !decision_of(asked_.model()).has_bands();
  }

  [[nodiscard]] std::string lead_name() const {
    if (asked_.is_regressor()) return "the value";
    return has_class_lead() ? "the lead of class " + classes_[result_.of_class] : "the lead";
  }

  /// What is claimed, or what stands against it.
  [[nodiscard]] std::string claim(bool holds) const {
    const std::string changed = listed(changed_names());
    if (property_.increasing || property_.decreasing) {
      const std::string_view verb = property_.increasing ? "lower" : "raise";
      return concat("raising ", changed, " alone ",
                    holds ? concat("never ", verb, "s ") : concat("can ", verb, " "), lead_name());
    }
    if (property_.same_as) {
      return concat(asked_.study->data.options().model_name, " and ", result_.second_name,
                    holds ? " predict the same class" : " can predict different classes");
    }
    if (property_.always)
      return concat("the class is ", holds ? "" : "not always ", classes_[*property_.always]);
    return holds ? concat("no change of only ", changed, " alters the class")
                 : concat("a change of only ", changed, " can alter the class");
  }

  [[nodiscard]] bool is_narrowed(Index i) const {
    const auto names_it = [&](const auto& limit) {
      const Index named = asked_.names.feature("within", limit.feature);
      return named == i || (features_[i].one_hot && features_[named].one_hot == features_[i].one_hot);
    };
    const Request& request = asked_.request;
    return std::any_of(request.within.begin(), request.within.end(), names_it) ||
           std::any_of(request.levels.begin(), request.levels.end(), names_it);
  }

  [[nodiscard]] std::string domain_in_words(std::string_view preposition) const {
    Names narrowed;
    Names may_be_missing;
    bool has_levels = false;
    for (const RuleCondition<double>& set : result_.domain) {
      if (is_narrowed(set.feature)) narrowed.push_back(condition_text(features_, set));
      if (set.admits_missing) may_be_missing.push_back(features_[set.feature].name);
      has_levels = has_levels || !set.levels.empty();
    }
    std::string words = concat(preposition, " the features' ranges", has_levels ? " and categories" : "");
    if (!narrowed.empty()) words += concat(", where ", listed(narrowed));
    if (!may_be_missing.empty())
      words += concat(", a missing value of ", listed(may_be_missing, 6), " included");
    return words;
  }

  [[nodiscard]] double row_share() const {
    return static_cast<double>(result_.rows.size()) / static_cast<double>(result_.rows_in_domain);
  }

  [[nodiscard]] std::vector<std::size_t> row_numbers(const std::vector<Index>& rows) const {
    std::vector<std::size_t> numbers;
    for (const Index r : rows) numbers.push_back(DataAccess::background_number(asked_.study->data, r));
    return numbers;
  }

  [[nodiscard]] std::string rows_in_words() const {
    const Index all = asked_.background().rows();
    const std::string table = DataAccess::background_name(asked_.study->data);
    if (all == 0) return "";
    if (result_.rows_in_domain == 0) return concat("No row of ", table, " lies in this domain. ");
    const std::string inside = concat(counted(result_.rows_in_domain, "row"), " of ", table,
                                      result_.rows_in_domain < all ? " in this domain" : "");
    if (result_.verdict == Verdict::proven)
      return result_.rows_in_domain < all ? concat("That includes the ", inside, ". ") : "";
    const std::string open =
        result_.rows_undecided > 0 ? concat(" and is undecided for ", result_.rows_undecided) : "";
    return concat(
        "Of the ", inside, ", it fails for ",
        result_.rows.empty() ? "none" : concat(result_.rows.size(), " (", percent(row_share()), ")"), open,
        ". ");
  }

  [[nodiscard]] std::string effect_in_words() const {
    const bool is_monotony = property_.increasing || property_.decreasing;
    if (!result_.effect || (is_monotony && result_.verdict == Verdict::proven)) return "";
    const std::string_view what = property_.increasing   ? "fall of"
                                  : property_.decreasing ? "rise of"
                                  : property_.same_as    ? "difference in"
                                                         : "change of";
    const std::string start = concat("The greatest ", what, " ", lead_name(), " is ");
    if (result_.effect == result_.effect_bound) return concat(start, rounded(*result_.effect), ". ");
    const std::string least = rounded(*result_.effect, 4, Rounding::down);
    if (std::isinf(*result_.effect_bound)) return concat(start, "at least ", least, ". ");
    return concat(start, "at least ", least, " and at most ", rounded(*result_.effect_bound, 4, Rounding::up),
                  ". ");
  }

  [[nodiscard]] std::string ending_in_words() const {
    if (result_.stopped_by == StopReason::outlook && result_.verdict != Verdict::unknown) {
      const OptionNames& option = asked_.names.option;
      return concat("For closer figures, give ", option("time_limit"), ", or narrow the domain with ",
                    any_of_options(option, {"within", "levels"}), ".");
    }
    return result_.stopped_by ? advice(asked_, result_, {"within", "levels"}) : "";
  }

  [[nodiscard]] std::string witness_lead_in() const {
    const std::string table = DataAccess::background_name(asked_.study->data);
    if (!result_.nearest_row) return "A witness:";
    const std::string row = concat("row ", row_numbers({*result_.nearest_row})[0], " of ", table);
    if (result_.distance_from_data == 0) return concat("A witness is ", row, ":");
    return concat("A witness lies ", rounded(*result_.distance_from_data, 3),
                  " from the nearest real instance, ", row, " (L2, in range units):");
  }

  /// A column for the nearest row, where that differs, and one for each point.
  [[nodiscard]] std::string witness_text() const {
    if (result_.witness.empty()) return "";
    const bool is_a_pair = result_.witness.size() == 2;
    const bool shows_row = result_.distance_from_data.value_or(0) > 0;
    std::vector<Names> rows{
        {"feature", "real row", is_a_pair ? "before" : "witness", is_a_pair ? "after" : "second model"}};
    for (Index i = 0; i < std::ssize(features_); ++i) {
      const std::string own = value_text(features_[i], result_.witness[0][i]);
      const auto if_other = [&](double value) {
        const std::string other = value_text(features_[i], value);
        return other == own ? "" : other;
      };
      rows.push_back({features_[i].name,
                      shows_row ? if_other(asked_.background()(*result_.nearest_row, i)) : "", own,
                      if_other(result_.witness.back()[i])});
    }
    Names classes{"(class)", "", "", ""};
    Names leads{asked_.is_regressor() ? "(value)" : "(lead)", "", "", ""};
    for (std::size_t k = 0; k < result_.witness_classes.size(); ++k)
      classes[2 + k] = classes_[result_.witness_classes[k]];
    for (std::size_t k = 0; k < result_.witness_leads.size(); ++k)
      leads[2 + k] = rounded(result_.witness_leads[k], digits_of_leads());
    if (!result_.witness_classes.empty()) rows.push_back(classes);
    if (!result_.witness_leads.empty()) rows.push_back(leads);
    return section(witness_lead_in(), aligned("llll", rows));
  }

  /// Enough to tell the two apart.
  [[nodiscard]] int digits_of_leads() const {
    int digits = 4;
    const std::vector<double>& leads = result_.witness_leads;
    while (leads.size() == 2 && digits < 15 && rounded(leads[0], digits) == rounded(leads[1], digits))
      ++digits;
    return digits;
  }

  [[nodiscard]] std::string region_text() const {
    if (!result_.region) return "";
    const bool is_a_pair = result_.witness.size() == 2;
    const std::string start = is_a_pair ? "That same change is proven to violate it" : "It is proven to fail";
    if (result_.region->conditions.empty()) return section(start + " throughout the domain.", "");
    const std::string rule = conditions_text(rule_lines(features_, result_.region->conditions));
    const std::string rows =
        asked_.background().rows() > 0 ? concat(", which holds ", counted(result_.region->rows, "row")) : "";
    return section(concat(start, " throughout this part of the domain", rows, ":"), rule);
  }

  [[nodiscard]] Json points_json(const std::vector<Vector<double>>& points) const {
    Json list;
    for (const Vector<double>& point : points) list.push_back(values_of(features_, point));
    return list;
  }

  void add_witness(Record& record) const {
    const std::vector<Vector<double>>& points = result_.witness;
    record.add_key("witness", points_json(points));
    record.add_point_columns("witness", features_, points.empty() ? Json() : values_of(features_, points[0]));
    record.add_point_columns("after", features_,
                             points.size() < 2 ? Json() : values_of(features_, points[1]));
    Json labels;
    for (const Index k : result_.witness_classes) labels.push_back(classes_[k]);
    record.add_key("witness_labels", labels);
    record.add_key("witness_leads", result_.witness_leads.empty() ? Json() : Json(result_.witness_leads));
    record.add("nearest_row", result_.nearest_row ? Json(row_numbers({*result_.nearest_row})[0]) : Json(),
               ColumnType::whole_number);
    record.add("distance_from_data", or_null(result_.distance_from_data));
  }

  const CheckedClaim& result_;
  const Property& property_;
  const Inquiry& asked_;
  const Features<double>& features_;
  const Names& classes_;
};

inline void add_facts(const CheckedClaim& checked, Record& record) {
  ClaimTelling(checked).add_to(record);
}

}  // namespace explore::detail
