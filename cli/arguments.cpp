#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "console.hpp"
#include "options.hpp"

namespace explore::cli {
namespace {

std::string overview() {
  std::size_t width = 0;
  for (const Command& command : commands()) width = std::max(width, command.name.size());
  std::string list = "\n";
  for (const Command& command : commands())
    list +=
        concat("  ", command.name, std::string(width + 2 - command.name.size(), ' '), command.summary, "\n");
  return concat(
      "Explains a model's decisions from the model's own boundaries.\n\n"
      "Usage: explore COMMAND MODEL (--data FILE [--rows 0-9,78] | --instance=V1,V2,...) [OPTIONS]\n\n"
      "MODEL is an ONNX file, a file of XGBoost, LightGBM or CatBoost, or explore's own JSON.\n\nCommands:",
      list,
      "\nExamples:\n"
      "  explore explain fetal.json --instance=135,0,58,53,1\n"
      "  explore explain credit.onnx --data applicants.csv --background training.csv --threshold 0.2\n"
      "  explore nearest credit.onnx --data applicants.csv --fix age --csv > distances.csv\n"
      "  explore verify credit.onnx --background training.csv --ignores sex\n"
      "  explore audit credit.onnx --data applicants.csv --group sex --favourable approve --report "
      "audit.html\n"
      "  explore serve credit.onnx --data applicants.csv --background training.csv\n\n"
      "explore COMMAND --help lists a command's options, and explore --version prints the version.\n");
}

/// Declares options under headings. Every command accepts them all, so that one list of options serves a
/// whole audit, but shows only its own.
class Declarations {
 public:
  Declarations(CLI::App& app, const Command& command) : app_(&app), command_(&command) {}

  /// `quiet` is for options that cannot change an answer, and so need no warning where they do not apply.
  void heading(std::string title, unsigned needs, bool quiet = false) {
    applies_ = (command_->uses & needs) == needs;
    quiet_ = quiet;
    title_ = std::move(title);
  }
  void only_for(std::string title, std::initializer_list<std::string_view> names) {
    heading(std::move(title), 0);
    applies_ = std::find(names.begin(), names.end(), command_->name) != names.end();
  }
  [[nodiscard]] bool is_for(std::string_view name) const { return command_->name == name; }
  void only_for(std::string_view name) {
    heading("This command", 0);
    applies_ = command_->name == name;
  }

  template <class Value>
  CLI::Option* option(const char* name, const char* form, Value& value, const char* help) {
    return place(app_->add_option(name, value, help)->option_text(form)->allow_extra_args(false));
  }
  /// Given several times, its lists are joined.
  CLI::Option* list(const char* name, const char* form, std::string& value, const char* help) {
    // CLI11's own joining would drop empty items.
    const auto join = [&value](const Names& parts) {
      for (const std::string& part : parts) value += concat(value.empty() ? "" : ",", part);
    };
    return place(
        app_->add_option_function<Names>(name, join, help)->option_text(form)->allow_extra_args(false));
  }
  CLI::Option* choice(const char* name, const Names& choices, std::string& value, const char* help) {
    std::string form;
    for (const std::string& word : choices) form += concat(form.empty() ? "" : "|", word);
    return option(name, form.c_str(), value, help)->check([=](const std::string& given) {
      const bool known = std::find(choices.begin(), choices.end(), given) != choices.end();
      return known ? "" : concat(in_quotes(given), " is none of ", form);
    });
  }
  template <class Value>
  CLI::Option* number(const char* name, const char* form, Value& value, std::int64_t least, double most,
                      const char* help, const char* cure = "") {
    return option(name, form, value, help)->check([=](const std::string& given) {
      const std::optional<double> parsed = plain_number(given);
      if (parsed && *parsed >= static_cast<double>(least) && *parsed <= most) return std::string();
      return concat(in_quotes(given), " is not a number from ", least, " to ",
                    static_cast<std::int64_t>(most), cure);
    });
  }
  CLI::Option* flag(const char* name, bool& value, const char* help) {
    return place(app_->add_flag(name, value, help)->option_text(" "));
  }

  void warn_of_unused() const {
    for (const CLI::Option* option : unused_) {
      if (option->count() > 0)
        warn(concat("--", option->get_single_name(), " has no effect on ", command_->name, "."));
    }
  }

 private:
  CLI::Option* place(CLI::Option* option) {
    if (!applies_ && !quiet_) unused_.push_back(option);
    return option->group(applies_ ? title_ : "");
  }

  CLI::App* app_;
  const Command* command_;
  std::string title_;
  bool applies_ = true;
  bool quiet_ = false;
  std::vector<const CLI::Option*> unused_;
};

void declare_inputs(Declarations& add, Options& o) {
  add.heading("Instances", uses::instances);
  auto* instance =
      add.option("--instance", "V1,V2,...", o.instance, "One instance, in the model's order of features");
  auto* rows =
      add.list("--rows", "0-9,78", o.rows, "The rows of --data to take, counted from 0. Default: all");
  add.option("--label", "COLUMN", o.label, "The true class. Default: `label`, or a trailing extra column");
  auto* id = add.option("--id", "COLUMN", o.id, "Each answer carries this cell");
  auto* check = add.list("--check-against", "COLUMN", o.check_against,
                         "Name the rows that differ from your own framework's classes or confidences");

  add.heading("Data and names", 0);
  auto* data = add.option("--data", "FILE", o.data, "A CSV file with a header, or - for standard input");
  data->excludes(instance);
  for (CLI::Option* of_a_file : {rows, id, check}) of_a_file->needs(data);
  add.flag("--no-header", o.no_header, "The first line is data. The columns are then called 1, 2, ...");
  add.option("--missing", "A,B", o.missing, "These cells count as missing too, such as ? or -999");
  add.list("--columns", "A,B", o.columns, "The columns that are the model's inputs, in order");
  add.choice("--decimal", {"point", "comma"}, o.decimal, "The file's decimal mark, where 1,234 is ambiguous");
  add.option("--background", "FILE", o.background,
             "Reference data, which gives the ranges. Default: all of --data");
  add.list("--background-rows", "0-99", o.background_rows, "The rows of the reference data to take");
  add.option("--schema", "FILE", o.schema, "Names, ranges, kinds and allowed changes. `inspect` writes one");
  add.list("--classes", "A,B", o.classes, "The classes' names, in output order");

  add.heading("Kinds of feature", 0);
  add.option("--integer", "A,B|auto", o.integer,
             "These take only whole values. auto: all that do in the background");
  add.option("--continuous", "A,B|all", o.continuous,
             "These are numbers, whatever the model or the data suggest");
  add.option("--image", "8x8|none", o.image,
             "The features are pixels: height x width, with 1 or 3 channels before or after");
  add.heading("Kinds of feature", uses::ranges);
  add.option("--one-hot", "A,B", o.one_hot, "These columns of 0 and 1 are one category. May repeat");

  add.heading("The decision", 0);
  add.number("--threshold", "P", o.threshold, 0, 1,
             "Of two classes, predict the second above this confidence",
             ". For a regressor's value, give --cuts");
  add.flag("--argmin", o.argmin, "The lowest score wins");
  add.list("--cuts", "100,150", o.cuts, "The bands between these values, or confidences, are the classes");
  add.flag("--regressor", o.regressor, "The model's lone output is a value, and no logit");
}

void declare_measures(Declarations& add, Options& o) {
  add.heading("Features that vary", uses::features);
  add.option("--features", "A,B", o.features, "Only these vary");

  add.heading("Neighbourhood", uses::box);
  auto* radius = add.list("--radius", "R,A=R,B=DOWN:UP", o.radius,
                          "Each feature varies by this share of its range, either way. Default 0.1");
  auto* relative = add.list("--relative", "R,A=R,B=DOWN:UP", o.relative,
                            "Each number is off by up to this share of its own value, such as 2%");
  add.heading("Neighbourhood", uses::box, true);  // It may also give the ranges and the instance.
  auto* box =
      add.list("--box", "LO:HI,...", o.box, "A box in raw units. Without an instance, its centre is one");
  add.heading("Neighbourhood", uses::density);
  auto* gaussian = add.list("--gaussian", "S,A=S", o.gaussian, "Normal, with a deviation of S ranges");
  auto* ball = add.number("--ball", "R", o.ball, 0, 1e6, "Uniform within an L2 distance of R ranges");
  auto* histogram = add.option("--histogram", "A=EDGES:WEIGHTS", o.histograms,
                               "A's error in raw units, such as age=-3,-1,1,3:1,8,1. May repeat");
  add.list("--switch", "A=P", o.switches, "The chance that a category is another one");
  radius->excludes(relative, box, gaussian, ball, histogram);
  relative->excludes(gaussian, ball, histogram);
  gaussian->excludes(ball, histogram);
  ball->excludes(histogram);

  add.only_for("Neighbourhood", {"probabilities", "explain", "audit", "serve"});
  add.number("--tolerance", "E", o.tolerance, 0, 1,
             "Refine an estimate until its error is under E. Default 0.001; 0.0001 with --time-limit");

  add.heading("Distance", uses::units);
  add.choice("--units", {"range", "raw"}, o.units,
             "Changes count as shares of each range (default), or as they are");
  add.heading("Distance", uses::distance);
  add.choice("--norm", {"l2", "l1", "linf"}, o.norm, "How the features' changes add up. Default l2");
  add.list("--weights", "A=W", o.weights, "A change of A counts W times as much");
  add.option("--target", "CLASS", o.target, "The boundary of this class, by name or index");
  add.option("--fix", "A,B", o.fix, "These may not change");
  add.option("--only-up", "A,B", o.only_up, "These may only rise");
  add.option("--only-down", "A,B", o.only_down, "These may only fall");
  add.list("--step", "A=50,B=0.5", o.step, "A moves by whole multiples of this from its present value");
  add.option("--require", "RULE", o.require,
             "A linear rule that a change keeps, such as \"debt <= 0.4*income + 10\". May repeat");
  add.number("--max-changes", "K", o.max_changes, 0, 1e9, "At most K features change");
  add.heading("Limits", uses::domain);
  add.option("--within", "A=LO:HI", o.within, "The values that A may take. May repeat");
  add.option("--levels", "A=X,Y", o.levels, "The categories that A may take. May repeat");

  add.only_for("regions");
  add.flag("--polytopes", o.polytopes, "List each region's formula, boundaries and class subspaces");
  add.only_for("nearest");
  add.flag("--by-class", o.by_class, "Also the nearest boundary of each other class");
  add.only_for("inspect");
  auto* schema = add.option("--write-schema", "FILE", o.write_schema,
                            "Write a first schema to a new file, or - for standard output");
  add.option("--write-model", "FILE", o.write_model,
             "Write the model, with its names, kinds and ranges, in explore's own format")
      ->excludes(schema);
}

void declare_explainers(Declarations& add, Options& o) {
  add.only_for("This command", {"boundaries", "counterfactual"});
  auto* count = add.number("--count", "K", o.count, 1, 1e4, "The most to list that really differ");
  add.only_for("counterfactual");
  add.flag("--trade-off", o.trade_off, "The nearest with at most 1, 2, ... changes")->excludes(count);
  add.only_for("Explainers", {"explain", "audit", "serve"});
  add.list("--methods", "A,B", o.methods, "Of counterfactual, anchor, shap and lime; or none. Default: all");
  add.only_for("Explainers", {"counterfactual", "explain", "audit", "serve"});
  add.number("--least-confidence", "P", o.least_confidence, 0, 1, "Of a counterfactual in its new class");
  add.number("--near-background", "R", o.near_background, 0, 1,
             "Keep a counterfactual within R ranges of a row of its class");
  add.flag("--or-more", o.or_more, "A counterfactual also holds wherever its changes go further");
  add.option("--margin", "R", o.margin, "It also holds if the numbers end up off by R of their ranges");
  add.only_for("Explainers", {"anchor", "explain", "serve"});
  add.number("--precision", "P", o.precision, 0, 1,
             "The anchor's least share of the class. Default 1; 0.95 for the data");
  add.flag("--for-data", o.for_data, "The anchor is a short rule that covers many background rows");
  add.number("--conditions", "K", o.conditions, 1, 1e4, "The most features in such a rule. Default 5");
  add.only_for("The class", {"shap", "lime", "explain", "verify", "audit", "serve"});
  add.option("--of-class", "CLASS", o.of_class,
             add.is_for("audit")
                 ? "Whose output SHAP explains. Default: the favourable class, or the last"
                 : "Whose output SHAP and LIME explain (default: the predicted), or whose lead is verified");
  add.only_for("Explainers", {"shap", "lime", "explain", "evaluate", "audit", "serve"});
  add.choice(add.is_for("audit") ? "--shap-output" : "--output", {"confidence", "score"}, o.output,
             "What SHAP and LIME explain. Default confidence");
  add.number("--samples", "N", o.samples, 2, 1e7, "For LIME (default 5000) and sampled SHAP (4096)");
  add.only_for("Explainers", {"anchor", "shap", "lime", "explain", "evaluate", "audit", "serve"});
  add.number("--seed", "N", o.seed, 0, 1e18, "Of the random samples. Default 0");
}

void declare_properties(Declarations& add, Options& o) {
  add.only_for("The property (give one)", {"verify"});
  add.option("--ignores", "A,B", o.ignores, "No change of only these features alters the class");
  add.option("--increasing", "A", o.increasing,
             "Raising A alone never lowers the lead of class 1, or the value");
  add.option("--decreasing", "A", o.decreasing, "Raising A alone never raises it");
  add.option("--same-as", "MODEL2", o.same_as, "Both models predict the same class");
  add.option("--always", "CLASS", o.always, "This class is predicted");
  add.only_for("The verdict", {"verify"});
  add.flag("--strict", o.strict, "Exit with 3 unless the property is proven");
}

void declare_audit(Declarations& add, Options& o) {
  add.only_for("The audit", {"audit"});
  add.option("--group", "A,B=25:45", o.group, "Compare the rows by these columns, or by bands of them");
  add.option("--favourable", "CLASS", o.favourable, "Rows of any other class get reasons and recourse");
  add.number("--reasons", "K", o.reasons, 1, 1e4, "The most reasons for one row. Default 4");
  if (add.is_for("audit")) add.option("--output", "FILE.csv", o.output_file, "Write a line for each row");
  add.flag("--resume", o.resume, "Go on with --output where an earlier run stopped");
}

void declare_pictures(Declarations& add, Options& o) {
  add.only_for("Pictures", {"explain", "audit"});
  add.option("--report", "FILE.html", o.report, "Write an interactive report of the rows, in one file");
  add.only_for("Pictures", {"explain", "audit", "serve"});
  add.list("--plot", "A,B", o.plot, "The features on the axes. Default: those that matter most");
  add.option("--note", "TEXT", o.note, "A sentence to show with the pictures");
  add.only_for("Pictures", {"explain"});
  add.option("--svg", "FILE.svg", o.svg, "Write a figure of the first row");
  add.flag("--show-regions", o.show_regions, "Draw the linear regions in the figure");
  add.choice("--view", {"slice", "plane", "tour", "cube", "curve", "image"}, o.view,
             "What the figure draws. Default slice");
  add.option("--along", "A=1,B=-2", o.along, "A direction of the plane, in range units. Give it twice");
  add.number("--views", "N", o.views, 0, 1e6, "The report's N most fragile rows get every view. Default 4");
  add.only_for("The server", {"serve"});
  add.number("--port", "N", o.port, 0, 65535, "Of 127.0.0.1. Default 0, which picks a free one");
}

void declare_running(Declarations& add, Options& o) {
  add.heading("Output", 0);
  if (add.is_for("serve")) add.only_for("Output", {});
  auto* json = add.flag("--json", o.json, "One JSON object a line");
  add.flag("--csv", o.csv, "A CSV table")->excludes(json);
  add.heading("Effort", uses::ranges, true);
  add.number("--time-limit", "S", o.time_limit, 0, 1e9,
             "Seconds for one measure of one instance, used in full; 0 is none. Default: up to 10");
  add.flag("--work", o.work, "Also give the cells and seconds that each measure took");
  add.number("--threads", "N", o.threads, 0, 1024, "Default: all");
  add.choice("--engine", {"auto", "vertices", "simplex", "glpk"}, o.engine,
             "How cells are kept. Default auto");
}

}  // namespace

const Command* parse_arguments(int argc, const char* const* argv, Options& options) {
  if (argc < 2) fail("no command was given. Run explore --help to see them.");
  const std::string_view word = argv[1];
  if (word == "--help" || word == "-h" || word == "help" || word == "--version") {
    print(word == "--version" ? "explore " EXPLORE_PROGRAM_VERSION "\n" : overview());
    return nullptr;
  }
  const Command* command = nullptr;
  Names names;
  for (const Command& known : commands()) {
    if (known.name == word) command = &known;
    names.emplace_back(known.name);
  }
  if (command == nullptr) fail(in_quotes(word), " is not a command. The commands are ", listed(names), ".");

  CLI::App app(concat(command->summary, "."), concat("explore ", word));
  app.get_formatter()->column_width(32);
  app.footer(concat("Example:\n  explore ", word, " ", command->example));
  app.add_option("MODEL", options.model,
                 "An ONNX file, a file of XGBoost, LightGBM or CatBoost, or explore's own JSON")
      ->required()
      ->option_text(" ");
  Declarations add(app, *command);
  declare_properties(add, options);
  declare_audit(add, options);
  declare_inputs(add, options);
  declare_measures(add, options);
  declare_explainers(add, options);
  declare_pictures(add, options);
  declare_running(add, options);
  try {
    app.parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    fail(error.what(), ". See explore ", word, " --help.");
  }
  add.warn_of_unused();
  return command;
}

}  // namespace explore::cli
