#include <unistd.h>

#include "audit.hpp"
#include "console.hpp"
#include "explore/io/read_model.hpp"
#include "explore/present/batch_summary.hpp"
#include "inputs.hpp"
#include "pictures.hpp"
#include "printer.hpp"
#include "request.hpp"
#include "server.hpp"

namespace explore::cli {
namespace {

void answer_rows(const Command& command, const Options& options, Inputs& inputs) {
  const Study& study = inputs.study();
  Request request = request_of(command, options, study.data().features());
  if (request.question == Question::regions && options.polytopes && options.csv)
    fail("--polytopes does not fit in a CSV row. Give --json.");
  std::optional<Pictures> pictures;
  if (request.question == Question::explain) pictures.emplace(study, options);

  // A prediction takes less time than a write.
  Printer printer(options, request.question != Question::predict || inputs.may_wait());
  if (isatty(STDERR_FILENO) != 0) request.on_progress = [&](const BatchProgress& now) { printer.show(now); };
  BatchSummary summary;
  study.for_each_answer(request, {[&] { return inputs.next(); }, inputs.may_wait()}, [&](Answer answer) {
    printer.print(answer);
    summary.add(answer);
    if (pictures) pictures->add(std::move(answer));
  });
  printer.hide_progress();
  if (printer.prints_text()) print(summary.text());
  if (pictures) pictures->write();
}

void evaluate(const Command& command, const Options& options, Inputs& inputs) {
  const Request request = request_of(command, options, inputs.study().data().features());
  std::vector<Row> rows;
  while (std::optional<Row> row = inputs.next()) rows.push_back(std::move(*row));
  const auto announce = [&](const std::string& method) {
    if (isatty(STDERR_FILENO) != 0)
      tell(concat("evaluating ", method, " on ", counted(rows.size(), "instance")));
  };
  Printer(options, false).print(inputs.study().evaluate(request, rows, announce));
}

/// Returns the exit status.
int verify(const Command& command, const Options& options, const Inputs& inputs) {
  constexpr int not_proven = 3;
  const Study& study = inputs.study();
  if (!options.data.empty() && !options.background.empty())
    warn("--data has no effect on verify beside --background, whose rows are checked.");
  Claim claim{.ignores = names_in(options.ignores),
              .increasing = options.increasing,
              .decreasing = options.decreasing,
              .always = options.always};
  if (!options.same_as.empty())
    claim.same_as = study.with_model(read_model(options.same_as), options.same_as);
  Request request = request_of(command, options, study.data().features());
  Printer printer(options, false);
  if (isatty(STDERR_FILENO) != 0) request.on_progress = [&](const BatchProgress& now) { printer.show(now); };
  const CheckedClaim checked = study.verify(claim, request);
  printer.print(checked);
  return options.strict && checked.verdict != Verdict::proven ? not_proven : 0;
}

/// Never replaces a file, since a schema holds the user's edits.
void write_new_file(const std::string& path, const std::string& text) {
  if (path == "-") return print(text);
  begin_writing();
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

void inspect(const Options& options, const Inputs& inputs) {
  const Data& data = inputs.study().data();
  if (!options.write_schema.empty()) write_new_file(options.write_schema, data.proposed_schema());
  if (!options.write_model.empty())
    write_new_file(options.write_model, to_json(data.describe(inputs.model())));
  if (options.write_schema != "-" && options.write_model != "-")
    Printer(options, false).print(inputs.study());
}

}  // namespace

int run(const Command& command, const Options& options) {
  if (command.name == "audit") return audit_file(command, options);
  if (command.name == "serve") return serve(command, options);
  Inputs inputs(options, command.uses);
  if (command.name == "verify") return verify(command, options, inputs);
  if (command.question) {
    answer_rows(command, options, inputs);
  } else if (command.name == "evaluate") {
    evaluate(command, options, inputs);
  } else {
    inspect(options, inputs);
  }
  return 0;
}

std::span<const Command> commands() {
  static constexpr Command table[] = {
      {"explain", "How close each decision was, and what would change it",
       uses::measure | uses::density | uses::distance | uses::background, Question::explain,
       "credit.onnx --data applicants.csv --background training.csv --threshold 0.2"},
      {"predict", "The model's class and its confidence, or its value", uses::instances, Question::predict,
       "credit.onnx --data applicants.csv --csv"},
      {"probabilities", "Each class's share of a neighbourhood of the instance",
       uses::measure | uses::density, Question::probabilities,
       "fetal.json --instance=135,0,58,53,1 --radius 0.05,histogram_width=0:0.2"},
      {"range", "The least and greatest value, or confidence, in a neighbourhood", uses::measure | uses::box,
       Question::range, "price.json --data houses.csv --rows 0-9 --relative 5%"},
      {"nearest", "The smallest change that alters the class", uses::measure | uses::distance,
       Question::nearest, "credit.onnx --data applicants.csv --rows 0-9 --fix age --only-up income"},
      {"boundaries", "The different ways out of the class, nearest first", uses::measure | uses::distance,
       Question::boundaries, "fetal.json --instance=135,0,58,53,1 --count 3"},
      {"interactions", "Pairs of features that alter the class sooner together",
       uses::measure | uses::features | uses::units, Question::interactions,
       "fetal.json --instance=135,0,58,53,1"},
      {"counterfactual", "The nearest instances that really have another class",
       uses::measure | uses::distance | uses::background, Question::counterfactual,
       "credit.onnx --data applicants.csv --rows 7 --fix age --max-changes 2 --count 3"},
      {"anchor", "A rule under which the class is proven, or holds for most rows",
       uses::measure | uses::features | uses::background, Question::anchor,
       "fetal.json --instance=133,0,46,69,3 --precision 0.95"},
      {"shap", "Each feature's Shapley value against reference data",
       uses::measure | uses::no_ranges | uses::background, Question::shap,
       "credit.onnx --data applicants.csv --background training.csv --background-rows 0-499"},
      {"lime", "A linear fit near the instance, and how faithful it is",
       uses::measure | uses::density | uses::background, Question::lime,
       "credit.onnx --data applicants.csv --background training.csv"},
      {"evaluate", "The fidelity and robustness of EXPLORE, LIME and a ROLEX-style baseline",
       uses::measure | uses::density | uses::background, std::nullopt,
       "fetal.json --data test.csv --background training.csv"},
      {"regions", "The linear regions in a neighbourhood", uses::measure | uses::box, Question::regions,
       "fetal.json --instance=135,0,58,53,1 --radius 0.01 --polytopes --json"},
      {"verify", "A proof of a property of the whole model, or a witness against it",
       uses::ranges | uses::background | uses::domain, std::nullopt,
       "credit.onnx --background training.csv --increasing income --within age=18:65"},
      {"audit", "A whole file: how fragile its decisions are, for whom, and why",
       uses::measure | uses::density | uses::distance | uses::background, Question::explain,
       "credit.onnx --data applicants.csv --group sex --favourable approve --output audit.csv --report "
       "audit.html"},
      {"serve", "A live page: move the instance, and watch its explanations change",
       uses::measure | uses::density | uses::distance | uses::background, Question::explain,
       "credit.onnx --data applicants.csv --background training.csv"},
      {"inspect", "What was understood of a model", 0, std::nullopt,
       "credit.onnx --data training.csv --write-schema schema.json"},
  };
  return table;
}

}  // namespace explore::cli
