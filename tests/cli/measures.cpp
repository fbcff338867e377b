#include <cmath>
#include <numbers>

#include "cli/program.hpp"

using program::Folder;
using program::Json;
using program::near;

TEST_CASE("the diamond has four regions, by every engine") {
  const Folder folder;
  const std::string engine = GENERATE("auto", "vertices", "simplex", "glpk");
  const Json answer = folder.json("regions diamond.json --instance=0,0 --radius 1 --engine " + engine);
  CHECK(answer["regions"] == 4);
  CHECK(answer["status"] == "exact");
}

TEST_CASE("--polytopes gives a region's formula") {
  const Folder folder;
  const Json pieces = folder.json("regions diamond.json --box=0.1:1,-1:-0.1 --polytopes")["polytopes"];
  REQUIRE(pieces.size() == 1);
  CHECK(pieces[0]["T"][1][0] == near(-1));
  CHECK(pieces[0]["T"][1][1] == near(1));
  CHECK(pieces[0]["c"][1] == near(1));
  CHECK(pieces[0]["boundaries"].size() == 1);
  CHECK(pieces[0]["subspaces"].size() == 2);
}

TEST_CASE("each neighbourhood gives the share of a + b > 1") {
  const Folder folder;
  const auto share = [&](const std::string& options) {
    return folder.json("probabilities sum.json " + options)["probabilities"][1].get<double>();
  };
  const std::string x = "--instance=0.5,0.4 ";
  CHECK(share(x) == near(0.125));  // A corner with legs of 0.1, in a square of side 0.2.
  CHECK(share(x + "--radius 1") == near(0.5));
  CHECK(share(x + "--radius 0.2 --features a") == near(0.25));
  CHECK(share(x + "--radius 0,b=0:0.4") == near(0.75));
  CHECK(share("--box=0.5:1,0.25:0.25") == near(0.5));
  CHECK(share(x + "--box=0.5:1,") == near(0.8));
  CHECK(share(x + "--histogram a=-0.2,0,0.2:1,3") == near(0.375));
  CHECK(share(x + "--gaussian 0.05") == near(std::erfc(1.0) / 2, 1e-3));
  CHECK(share(x + "--gaussian 0,b=0.05") == near(std::erfc(std::numbers::sqrt2) / 2, 1e-3));
  // The chord is 1 / sqrt(2) radii from the centre, so it spans a right angle.
  CHECK(share(x + "--ball 0.1") == near(0.25 - 0.5 / std::numbers::pi, 1e-3));
}

TEST_CASE("nearest keeps to the norm, the weights and the allowed changes") {
  const Folder folder;
  const auto nearest = [&](const std::string& options) {
    return folder.json("nearest sum.json --instance=0.5,0.1 " + options);
  };
  CHECK(nearest("")["distance"] == near(0.4 / std::numbers::sqrt2));
  CHECK(nearest("--norm l1")["distance"] == near(0.4));
  CHECK(nearest("--norm linf")["distance"] == near(0.2));
  CHECK(nearest("--weights a=2")["distance"] == near(0.4 / std::sqrt(1.25)));
  CHECK(nearest("--fix a")["point"][1] == near(0.5));
  CHECK(nearest("--features a")["point"][0] == near(0.9));
  CHECK(nearest("--max-changes 1")["distance"] == near(0.4));
  CHECK(nearest("--within a=:0.6")["distance"] == near(std::hypot(0.1, 0.3)));
  CHECK(nearest("--by-class")["by_class"][1]["distance"] == near(0.4 / std::numbers::sqrt2));
  CHECK(nearest("--threshold 0.4 --norm l1 --target no")["to_class"] == 0);

  const Json none = nearest("--only-down a,b");
  CHECK(Json{none["status"], none["distance"], none["to_class"]} == Json{"none", nullptr, nullptr});
  CHECK(none["featurewise"][0]["up"] == near(0.4));
  CHECK(none["featurewise"][0]["down"].is_null());
}

TEST_CASE("ranges come from the schema, the model, the background or the box, in that order") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0,0\n4,4\n8,8\n");
  folder.write("s.json", R"({"features": [{"name": "a", "min": 0, "max": 2}]})");
  const auto check = [&](const std::string& options, const std::string& source, double range) {
    const Json answer = folder.json("nearest --norm l1 " + options);
    CHECK(answer["ranges_from"] == source);
    CHECK(answer["distance"] == near(0.5 / range));
  };
  check("sum.json --instance=0.25,0.25 --schema s.json", "schema+model", 2);
  check("sum.json --instance=0.25,0.25 --background t.csv", "model", 1);
  check("unnamed.json --instance=0.25,0.25 --background t.csv", "background", 8);
  check("unnamed.json --instance=0.25,0.25 --background t.csv --background-rows 0-1", "background", 4);
  check("unnamed.json --instance=0.25,0.25 --box=0:5,0:5", "box", 5);
  CHECK(folder.json("nearest unnamed.json --data t.csv --rows 0 --norm l1")["distance"] == near(1.0 / 8));
}

TEST_CASE("the diamond has four ways out, and two features may work only together") {
  const Folder folder;
  const Json ways = folder.json("boundaries diamond.json --instance=0.1,0.05 --units raw")["boundaries"];
  REQUIRE(ways.size() == 4);
  CHECK(ways[0]["distance"] == near(0.85 / std::numbers::sqrt2));
  CHECK(ways[3]["distance"] == near(1.15 / std::numbers::sqrt2));

  const Json pair = folder.json("interactions both.json --instance=0.25,0.375")["interactions"][0];
  CHECK(Json{pair["first_way"], pair["second_way"], pair["alone"]} == Json{"up", "up", nullptr});
  CHECK(pair["together"] == near(0.375));
}

TEST_CASE("explain speaks plainly, and closes with the most fragile row") {
  const Folder folder;
  folder.write("t.csv", "a,b,label\n0.1,0.1,no\n0.5,0.49,yes\n");
  const std::string text =
      folder.shell("explore explain sum.json --data t.csv --fix b | tr -s ' \\n' ' '").out;
  CHECK_THAT(text, Catch::Contains("ranges come from the model file"));
  CHECK_THAT(text, Catch::Contains("very close decision: raising a by 0.0101 would make it yes"));
  CHECK_THAT(text, Catch::Contains("Its true class is yes"));
  CHECK_THAT(text, Catch::Contains("mostly by 1 no 0.01 yes"));
  CHECK_THAT(text, Catch::Contains("a 2 100%"));
}

TEST_CASE("every command gives the same bytes on any threads, and a CSV row of one width") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0.1,0.2\n0.6,0.7\n0.9,0.1\n0.45,0.55\n0,1\n");
  const std::string command =
      GENERATE("regions", "probabilities", "nearest", "boundaries", "interactions", "explain");
  const std::string arguments = command + " both.json --data t.csv --csv --time-limit 0 --threads ";
  const std::string table = folder.text(arguments + "1");
  CHECK(folder.text(arguments + "3") == table);
  std::istringstream lines(table);
  std::vector<long> commas;
  for (std::string line; std::getline(lines, line);)
    commas.push_back(std::count(line.begin(), line.end(), ','));
  CHECK(commas == std::vector<long>(6, commas.front()));
}

TEST_CASE("rows before a bad one are printed, and Ctrl-C keeps the finished rows") {
  const Folder folder;
  folder.write("t.csv", "a,b\n0,0\n1,1\n0,1\nbad,1\n0,0\n");
  const program::Outcome bad = folder.shell("explore nearest sum.json --data t.csv --json --threads 2");
  CHECK(bad.status == 2);
  CHECK(std::count(bad.out.begin(), bad.out.end(), '\n') == 3);

  const program::Outcome stopped = folder.shell(
      "mkfifo rows answers; explore nearest sum.json --data rows --json --threads 1 >answers &\n"
      "exec 4<answers 3>rows; printf 'a,b\\n0,0\\n' >&3; read -r line <&4; echo $line\n"
      "kill -INT $!; exec 3>&-; wait $!");
  CHECK(stopped.status == 130);
  CHECK(Json::parse(stopped.out)["row"] == 0);
}
