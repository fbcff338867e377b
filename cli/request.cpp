#include "request.hpp"

#include "console.hpp"
#include "records.hpp"

#if EXPLORE_PROGRAM_HAS_GLPK
#include "explore/geometry/glpk.hpp"
#endif

namespace explore::cli {
namespace {

double number_in(std::string_view option, std::string_view text) {
  const std::optional<double> number = plain_number(trimmed(text));
  if (!number) fail(option, ": ", in_quotes(text), " is not a finite number. Write it like 0.25.");
  return *number;
}

/// The two sides of `LO:HI`. A single value is both.
std::pair<std::string_view, std::string_view> sides_of(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {text, text};
  return {trimmed(text.substr(0, colon)), trimmed(text.substr(colon + 1))};
}

/// `0.02` or `2%`.
double share_in(std::string_view option, std::string_view text) {
  text = trimmed(text);
  if (!text.ends_with('%')) return number_in(option, text);
  return number_in(option, text.substr(0, text.size() - 1)) / 100;
}

Radius radius_in(std::string_view option, std::string_view text) {
  const auto [down, up] = sides_of(text);
  return {share_in(option, down), share_in(option, up)};
}

/// `A=VALUE`, or a bare VALUE, which has no feature.
struct Setting {
  explicit Setting(std::string_view text) : value(text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return;
    feature = text.substr(0, equals);
    value = text.substr(equals + 1);
  }

  std::optional<std::string> feature;
  std::string value;
};

/// `VALUE,A=VALUE,...`
template <class Parsed>
PerFeature<Parsed> per_feature(std::string_view option, std::string_view list, const Features& features,
                               Parsed (*parse)(std::string_view, std::string_view)) {
  PerFeature<Parsed> result;
  for (const std::string& item : list.empty() ? Names{} : split_list(list)) {
    const Setting setting(item);
    if (setting.feature) {
      result.named.emplace_back(*setting.feature, parse(option, setting.value));
    } else if (!result.all) {
      result.all = parse(option, setting.value);
    } else {
      fail(option, ": ", in_quotes(list), " has several values without a name. Use a decimal point, and ",
           "name the features that differ, as in 0.1,", features.front().name, "=0.2.");
    }
  }
  return result;
}

/// In `amount=1,000` or `rate=0,5`, the digits after the comma would pass for the step of all other features.
PerFeature<double> steps_in(const std::string& list, const Features& features) {
  const Names items = list.empty() ? Names{} : split_list(list);
  for (std::size_t k = 1; k < items.size(); ++k) {
    if (items[k].find('=') != std::string::npos) continue;
    fail("--step: ", in_quotes(list),
         " has a number without a name after a comma. Write numbers like 1000 or 0.5, ",
         "and put the step for all features first.");
  }
  return per_feature("--step", list, features, number_in);
}

ErrorHistogram histogram_in(const std::string& text) {
  const Setting setting(text);
  const auto [edges, weights] = sides_of(setting.value);
  ErrorHistogram histogram{setting.feature.value_or(""), numbers_in("--histogram", edges),
                           numbers_in("--histogram", weights)};
  if (!setting.feature || histogram.edges.size() != histogram.weights.size() + 1) {
    fail("--histogram: ", in_quotes(text),
         " must name a feature, then the edges of its bins, then a weight for ",
         "each bin, as in age=-3,-1,1,3:1,8,1.");
  }
  return histogram;
}

FeatureLimits limits_in(const std::string& text) {
  const Setting setting(text);
  if (!setting.feature) fail("--within: ", in_quotes(text), " names no feature. Write it like age=18:65.");
  FeatureLimits limits{*setting.feature};
  const auto [low, high] = sides_of(setting.value);
  if (!low.empty()) limits.lower = number_in("--within", low);
  if (!high.empty()) limits.upper = number_in("--within", high);
  return limits;
}

FeatureLevels levels_in(const std::string& text) {
  const std::size_t equals = text.find('=');  // A level may hold one too, as in <=50K.
  if (equals == std::string::npos)
    fail("--levels: ", in_quotes(text), " names no feature. Write it like region=east,west.");
  return {text.substr(0, equals), split_list(std::string_view(text).substr(equals + 1))};
}

std::vector<Question> methods_in(std::string_view list) {
  std::vector<Question> methods;
  for (const std::string& name : split_list(list)) {
    if (name == "counterfactual") {
      methods.push_back(Question::counterfactual);
    } else if (name == "anchor") {
      methods.push_back(Question::anchor);
    } else if (name == "shap") {
      methods.push_back(Question::shap);
    } else if (name == "lime") {
      methods.push_back(Question::lime);
    } else if (name != "none") {
      fail("--methods: ", in_quotes(name), " is none of counterfactual, anchor, shap, lime and none.");
    }
  }
  return methods;
}

Engine engine_named(std::string_view name) {
  if (name == "vertices") return Engine::vertices();
  if (name == "simplex") return Engine::simplex();
  if (name != "glpk") return {};
#if EXPLORE_PROGRAM_HAS_GLPK
  return glpk_engine();
#else
  fail("this program was built without GLPK. Give --engine simplex, or install GLPK and build it again.");
#endif
}

void read_neighbourhood(const Options& o, const Features& features, Request& request) {
  request.radius = per_feature("--radius", o.radius, features, radius_in);
  request.gaussian = per_feature("--gaussian", o.gaussian, features, share_in);
  request.relative = per_feature("--relative", o.relative, features, radius_in);
  request.ball = o.ball;
  for (const std::string& text : o.histograms) request.histogram.push_back(histogram_in(text));
  const bool has_density = !o.gaussian.empty() || o.ball || !o.histograms.empty();
  const bool box_only_gives_ranges =
      !o.relative.empty() ||
      (has_density && request.question != Question::regions && request.question != Question::range);
  if (!o.box.empty() && !box_only_gives_ranges) request.box = spans_in(o.box, features);
  if (request.question == Question::explain || request.question == Question::probabilities)
    request.switches = per_feature("--switch", o.switches, features, share_in);
}

void read_distance(const Options& o, const Features& features, Request& request) {
  request.norm = o.norm == "l1" ? Norm::l1 : o.norm == "linf" ? Norm::linf : Norm::l2;
  request.weights = per_feature("--weights", o.weights, features, number_in);
  request.target = o.target;
  request.fix = names_in(o.fix);
  request.only_up = names_in(o.only_up);
  request.only_down = names_in(o.only_down);
  request.step = steps_in(o.step, features);
  request.require = o.require;
  request.max_changes = o.max_changes;
  request.or_more = o.or_more;
  if (!o.margin.empty()) request.margin = share_in("--margin", o.margin);
}

void read_domain(const Options& o, Request& request) {
  for (const std::string& text : o.within) request.within.push_back(limits_in(text));
  for (const std::string& text : o.levels) request.levels.push_back(levels_in(text));
}

}  // namespace

std::vector<double> numbers_in(std::string_view option, std::string_view list) {
  std::vector<double> numbers;
  for (const std::string& item : split_list(list)) numbers.push_back(number_in(option, item));
  return numbers;
}

std::vector<Index> image_shape_in(const std::string& text) {
  std::vector<Index> sizes;
  for (std::size_t start = 0, end = 0; text != "none" && start <= text.size(); start = end + 1) {
    end = std::min(text.find_first_of("xX,", start), text.size());
    const double size = plain_number(trimmed(std::string_view(text).substr(start, end - start))).value_or(0);
    if (!(size >= 1 && size <= 1e9 && size == std::floor(size)))
      fail("--image: ", in_quotes(text), " is no shape. Write it like 8x8 or 32x32x3.");
    sizes.push_back(static_cast<Index>(size));
  }
  return sizes;
}

FeatureMix mix_in(const std::string& list) {
  FeatureMix mix;
  for (const std::string& item : split_list(list)) {
    const Setting setting(item);
    mix.emplace_back(setting.feature.value_or(item),
                     setting.feature ? number_in("--along", setting.value) : 1);
  }
  return mix;
}

Spans spans_in(std::string_view list, const Features& features) {
  Spans spans;
  for (const std::string& item : split_list(list)) {
    const Names& categories = features[std::min(spans.size(), features.size() - 1)].categories;
    const bool is_a_category =
        std::count(categories.begin(), categories.end(), item) > 0;  // It may hold a colon.
    const auto [low, high] =
        is_a_category ? std::pair<std::string_view, std::string_view>(item, item) : sides_of(item);
    spans.push_back(item.empty() ? std::nullopt : std::optional(Span{std::string(low), std::string(high)}));
  }
  return spans;
}

std::vector<Grouping> groups_in(const Names& lists, const Features& features) {
  std::vector<Grouping> groups;
  for (const std::string& item : names_in(lists)) {
    const Setting setting(item);
    const auto is_named_so = [&](const Feature<double>& feature) { return feature.name == item; };
    if (!setting.feature || std::any_of(features.begin(), features.end(), is_named_so)) {
      const bool follows_cuts = !groups.empty() && !groups.back().cuts.empty();
      if (follows_cuts && plain_number(item))
        fail("--group: ", in_quotes(item),
             " stands after a comma. Put colons between cuts, as in age=25:45:65.");
      groups.emplace_back(item);
      continue;
    }
    std::string cuts = setting.value;
    std::replace(cuts.begin(), cuts.end(), ':', ',');
    groups.emplace_back(*setting.feature, numbers_in("--group", cuts));
  }
  return groups;
}

Request request_of(const Command& command, const Options& o, const Features& features) {
  Request request{.question = command.question.value_or(Question::lime),  // `evaluate` takes LIME's options.
                  .units = o.units == "raw" ? Units::raw : Units::range,
                  .by_class = o.by_class,
                  .polytopes = o.polytopes,
                  .count = o.count,
                  .trade_off = o.trade_off,
                  .least_confidence = o.least_confidence,
                  .near_background = o.near_background,
                  .precision = o.precision.value_or(1),
                  .output = o.output == "score" ? Output::score : Output::confidence,
                  .of_class = o.of_class,
                  .samples = o.samples,
                  .seed = o.seed,
                  .time_limit = o.time_limit,
                  .threads = o.threads,
                  .engine = engine_named(o.engine),
                  .work = o.work,
                  .cancelled = [] { return interrupted.load(); },
                  .tolerance = o.tolerance,
                  .for_data = o.for_data,
                  .conditions = o.conditions,
                  .precision_for_data = o.precision};
  for (const std::string& group : o.one_hot) request.one_hot.push_back(split_list(group));
  const auto reads = [&](unsigned part) { return (command.uses & part) == part; };
  if (reads(uses::features)) request.features = names_in(o.features);
  if (reads(uses::box)) read_neighbourhood(o, features, request);
  if (reads(uses::domain)) read_domain(o, request);
  if (reads(uses::distance)) read_distance(o, features, request);
  if (request.question == Question::explain && !o.methods.empty()) request.methods = methods_in(o.methods);
  return request;
}

}  // namespace explore::cli
