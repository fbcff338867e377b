#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/core/version.hpp"
#include "explore/present/phrases.hpp"
#include "explore/study/audit/plan.hpp"

// All that an audit's findings depend on, in words. The page records it, and a resumed audit compares it.
namespace explore::detail {

using Settings = std::vector<std::pair<std::string, std::string>>;

class SettingsList {
 public:
  [[nodiscard]] static Settings of(const AuditPlan& plan, const AuditOptions& options) {
    SettingsList list(plan);
    list.settings_.emplace_back("version", concat("explore ", version));
    list.settings_.insert(list.settings_.end(), options.settings.begin(), options.settings.end());
    list.add_data();
    list.add_audit();
    list.add_neighbourhood();
    list.add_distance();
    list.add_effort();
    list.add_features();
    return std::move(list.settings_);
  }

 private:
  explicit SettingsList(const AuditPlan& plan)
      : plan_(plan), asked_(*plan.inquiry), request_(asked_.request) {}

  // An option's value as text, which is empty if it was not given.

  [[nodiscard]] static std::string shown(const std::string& text) { return text; }
  [[nodiscard]] static std::string shown(double number) {
    return std::isfinite(number) ? in_full(number) : "";
  }
  [[nodiscard]] static std::string shown(Index count) { return concat(count); }
  [[nodiscard]] static std::string shown(bool is_set) { return is_set ? "yes" : ""; }
  [[nodiscard]] static std::string shown(const Radius& radius) {
    return radius.down == radius.up ? shown(radius.up) : concat(shown(radius.down), ":", shown(radius.up));
  }
  [[nodiscard]] static std::string shown(const Span& span) {
    return concat(text_of(span.lower), ":", text_of(span.upper));
  }
  [[nodiscard]] static std::string shown(const ErrorHistogram& given) {
    return concat(given.feature, "=", shown(given.edges), ":", shown(given.weights));
  }
  [[nodiscard]] static std::string shown(const FeatureLimits& limits) {
    return concat(limits.feature, "=", shown(limits.lower), ":", shown(limits.upper));
  }
  [[nodiscard]] static std::string shown(const FeatureLevels& named) {
    return concat(named.feature, "=", shown(named.levels));
  }
  [[nodiscard]] static std::string shown(const GroupColumn& column) {
    std::string text = column.name;
    for (std::size_t k = 0; k < column.cuts.size(); ++k)
      text += concat(k == 0 ? "=" : ":", shown(column.cuts[k]));
    return text;
  }
  template <class Held>
  [[nodiscard]] static std::string shown(const std::optional<Held>& given) {
    return given ? shown(*given) : "";
  }
  template <class Item>
  [[nodiscard]] static std::string shown(const std::vector<Item>& items) {
    std::string text;
    for (std::size_t k = 0; k < items.size(); ++k)
      text += concat(k == 0 ? "" : std::same_as<Item, Names> ? "; " : ", ", shown(items[k]));
    return text;
  }
  template <class Setting>
  [[nodiscard]] static std::string shown(const PerFeature<Setting>& given) {
    Names items;
    if (given.all) items.push_back(shown(*given.all));
    for (const auto& [name, setting] : given.named) items.push_back(concat(name, "=", shown(setting)));
    return shown(items);
  }

  template <class Setting>
  void add(std::string_view field, const Setting& setting) {
    const std::string text = shown(setting);
    const bool has_flags = asked_.names.option.style == OptionStyle::flags;
    if (!text.empty()) settings_.emplace_back(has_flags ? asked_.names.option(field) : concat(field), text);
  }

  void add_data() {
    const StudyOptions& options = plan_.study.data().options();
    add("classes", plan_.classes());
    add("threshold", options.rule.threshold);
    add("cuts", options.rule.cuts);
    add("argmin", options.rule.argmin);
    add("regressor", options.regressor);
    add("columns", options.columns);
    add("label", options.label);
    add("id", options.id);
    add("check_against", options.check_against);
    add("missing", options.missing);
    Names integer = options.integer;
    integer.insert(integer.end(), request_.integer.begin(), request_.integer.end());
    add("integer", integer);
    add("continuous", options.continuous);
    add("one_hot", request_.one_hot);
  }

  void add_audit() {
    add("group", plan_.groups);
    if (plan_.favourable) add("favourable", plan_.classes()[*plan_.favourable]);
    if (plan_.reasons > 0) add("reasons", plan_.reasons);
    Names methods;
    for (const auto& [method, name] : {std::pair{Question::counterfactual, "counterfactual"},
                                       {Question::anchor, "anchor"},
                                       {Question::shap, "shap"},
                                       {Question::lime, "lime"}}) {
      if (!plan_.methods || std::count(plan_.methods->begin(), plan_.methods->end(), method) > 0)
        methods.emplace_back(name);
    }
    add("methods", methods.empty() ? Names{"none"} : methods);
    add("of_class", request_.of_class);
    add("shap_output", std::string(request_.output == Output::score ? "score" : "confidence"));
    add("samples", asked_.shap ? asked_.shap->samples : request_.samples);
  }

  void add_neighbourhood() {
    PerFeature<Radius> radius = request_.radius;
    if (!radius.all && std::holds_alternative<Cuboid>(asked_.neighbourhood->shape()))
      radius.all = Cube{}.radius;
    add("features", request_.features);
    add("radius", radius);
    add("relative", request_.relative);
    add("box", request_.box);
    add("gaussian", request_.gaussian);
    add("ball", request_.ball);
    add("histogram", request_.histogram);
    add(asked_.names.switch_field(), request_.switches);
    add("tolerance", asked_.probabilities->tolerance);
  }

  void add_distance() {
    add("norm", std::string(request_.norm == Norm::linf ? "linf" : request_.norm == Norm::l1 ? "l1" : "l2"));
    add("units", std::string(request_.units == Units::raw ? "raw" : "range"));
    add("weights", request_.weights);
    add("fix", request_.fix);
    add("only_up", request_.only_up);
    add("only_down", request_.only_down);
    add("within", request_.within);
    add("levels", request_.levels);
    add("step", request_.step);
    add("require", request_.require);
    add("max_changes", request_.max_changes);
    add("or_more", request_.or_more);
    add("margin", request_.margin);
    if (request_.least_confidence > 0) add("least_confidence", request_.least_confidence);
    add("near_background", request_.near_background);
  }

  void add_effort() {
    add("seed", concat(request_.seed));
    add("time_limit", request_.time_limit
                          ? shown(request_.time_limit)
                          : concat("up to ", shown(Budget::default_seconds), ", the default"));
    if (request_.cell_limit > 0) add("cell_limit", concat(request_.cell_limit));
  }

  /// As the model, the schema, the options and the background have settled them.
  void add_features() {
    const Data& data = plan_.study.data();
    settings_.emplace_back("background rows", concat(data.background().rows()));
    if (const auto& schema = data.options().schema) {
      if (!schema->require.empty()) settings_.emplace_back("the schema's rules", shown(schema->require));
      if (schema->or_more) settings_.emplace_back("the schema's or_more", "yes");
      if (schema->margin) settings_.emplace_back("the schema's margin", shown(schema->margin));
    }
    for (Index i = 0; i < std::ssize(plan_.features()); ++i) {
      const Feature<double>& feature = plan_.features()[i];
      const Change change = data.features()[i].change;
      std::string text = feature.kind == FeatureKind::category
                             ? "a category of " + counted(feature.categories.size(), "level")
                             : concat(feature.kind == FeatureKind::integer ? "an integer" : "a number",
                                      " from ", shown(feature.min), " to ", shown(feature.max));
      if (change != Change::any)
        text += change == Change::fixed ? ", fixed" : change == Change::only_up ? ", only up" : ", only down";
      if (const FeatureSchema<double>* entry = DataAccess::schema_of(data, i)) {
        if (entry->step) text += ", in steps of " + shown(entry->step);
        if (!entry->levels.empty()) text += ", to " + printable(alternatives(entry->levels));
      }
      settings_.emplace_back("feature " + feature.name, text);
    }
  }

  const AuditPlan& plan_;
  const Inquiry& asked_;
  const Request& request_;
  Settings settings_;
};

}  // namespace explore::detail
