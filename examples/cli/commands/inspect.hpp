#pragma once

#include "console.hpp"
#include "model_files.hpp"
#include "wording.hpp"

namespace explore::cli {

/// Never replaces a file, since a schema holds the user's edits.
inline void write_schema(const Job& job) {
  const std::string& path = job.options().write_schema;
  const std::string text = schema_text(job.features(), job.classes());
  if (path == "-") return print(text);
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr) {
    fail(path, ": cannot create the file (", std::generic_category().message(errno),
         "). Give the path of a new file.");
  }
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && written) return;
  const OutputError error;
  std::remove(path.c_str());
  throw OutputError(error);
}

struct ModelSummary {
  std::string kind;
  std::string in_words;
  Json size;
};

[[nodiscard]] inline ModelSummary summarise(const AnyModel<double>& model) {
  if (const Network<double>* network = model.network()) {
    const std::size_t layers = network->layers().size();
    Index neurons = 0;
    for (const Layer<double>& layer : network->layers()) neurons += layer.bias.size();
    const bool linear = layers == 1 && std::all_of(network->layers()[0].activations.begin(),
                                                   network->layers()[0].activations.end(), [](const auto& f) {
                                                     return f.kind == ActivationKind::identity;
                                                   });
    return {linear ? "linear" : "network",
            linear ? "a linear classifier"
                   : concat("a network of ", counted(layers, "layer"), " and ", counted(neurons, "neuron")),
            {{"layers", layers}, {"neurons", neurons}}};
  }
  const std::size_t trees = model.ensemble()->trees().size();
  std::size_t leaves = 0;
  for (const Tree<double>& tree : model.ensemble()->trees()) {
    leaves += std::count_if(tree.begin(), tree.end(), [](const auto& node) { return node.is_leaf(); });
  }
  return {"trees",
          concat("an ensemble of ", counted(trees, "tree"), " with ", leaves, " leaves"),
          {{"trees", trees}, {"leaves", leaves}}};
}

[[nodiscard]] inline Json describe_feature(const Job& job, std::size_t i) {
  constexpr std::array kinds{"number", "integer", "category"};
  constexpr std::array changes{"any", "fixed", "only_up", "only_down"};
  const Feature<double>& f = job.features()[i];
  const RangeSource source = job.inputs().range_sources()[i];
  return {{"name", f.name},
          {"kind", kinds.at(static_cast<std::size_t>(f.kind))},
          {"min", f.min},
          {"max", f.max},
          {"range_from", source == RangeSource::none ? Json() : Json(to_string(source))},
          {"categories", f.categories},
          {"change", changes.at(static_cast<std::size_t>(f.change))},
          {"accepts_missing", f.accepts_missing}};
}

[[nodiscard]] inline std::string inspection_text(const Job& job, const ModelSummary& summary,
                                                 const Json& features) {
  std::vector<Names> rows{{"feature", "kind", "values", "may change", "may be missing"}};
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Feature<double>& f = job.features()[i];
    const std::string range = std::isnan(f.min) ? "" : concat(rounded(f.min, 7), " to ", rounded(f.max, 7));
    rows.push_back({f.name, features[i]["kind"], f.categories.empty() ? range : listed(f.categories, 8),
                    f.change == Change::any ? "" : features[i]["change"].get<std::string>(),
                    f.accepts_missing ? "yes" : ""});
  }
  const std::string_view exactness = is_smooth(job)
                                         ? "It has smooth activations, so answers will be proven bounds."
                                         : "Answers will be exact where the time limit allows.";
  return concat(paragraph(concat(job.options().model, " is ", summary.in_words, ". Its classes are ",
                                 listed(job.classes()), ". ", exactness),
                          0),
                "\n", aligned("lllll", rows), "\n", paragraph(job.inputs().describe_ranges(), 0));
}

inline void run_inspect(Job& job) {
  if (!job.options().write_schema.empty()) write_schema(job);
  if (job.options().write_schema == "-") return;
  const ModelSummary summary = summarise(job.inputs().model());
  Json features = Json::array();
  for (std::size_t i = 0; i < job.features().size(); ++i) features.push_back(describe_feature(job, i));
  if (job.format() == Format::text) return print(inspection_text(job, summary, features));

  Answer answer(job.format());
  answer.add("kind", summary.kind);
  answer.add_key("features", features);
  answer.add_column("features", features.size());
  answer.add_key("classes", job.classes());
  answer.add_column("classes", job.classes().size());
  for (const auto& item : summary.size.items()) answer.add(item.key(), item.value());
  answer.add("exact", !is_smooth(job));
  answer.close();
  print(answer.heading + answer.text);
}

}  // namespace explore::cli
