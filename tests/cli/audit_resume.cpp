#include "audit_folder.hpp"

using namespace program;
using Catch::Contains;

namespace {

const std::string options = " --id id --group sex,region --favourable yes --fix sex --background-rows 0-19 ";
const std::string audit = "audit lender.json --data people.csv" + options;

/// Sends the run a signal in its midst. Nothing reads its rows until then, so it cannot end before.
Outcome stopped_by(const std::string& signal, const AuditFolder& folder) {
  return folder.shell("mkfifo pipe; exec 3<>pipe 4<pipe; set -m\nexplore " + audit +
                      "--output rows.csv --csv >pipe &\n"
                      "until [[ -e rows.csv && $(wc -l <rows.csv) -gt 20 ]]; do sleep 0.01; done\n"
                      "kill -" +
                      signal + " $!; exec 3<&-; cat <&4 >/dev/null; wait $!");
}

/// The rows, the summary and the page are those of a run that was never stopped.
void check_resumes(const AuditFolder& folder) {
  const std::string resumed =
      folder.text(audit + "--output rows.csv --resume --threads 3 --report page.html --json");
  const std::string page = folder.read("page.html");
  CHECK(resumed == folder.text(audit + "--output whole.csv --report page.html --json"));
  CHECK((folder.read("rows.csv") == folder.read("whole.csv")));
  CHECK((folder.read("rows.csv.journal") == folder.read("whole.csv.journal")));
  CHECK((page == folder.read("page.html")));
}

}  // namespace

TEST_CASE("an audit goes on after a kill or Ctrl-C") {
  const std::string signal = GENERATE("KILL", "INT");
  CAPTURE(signal);
  const AuditFolder folder(600);
  CHECK(stopped_by(signal, folder).status == (signal == "INT" ? 130 : 137));
  const std::size_t rows = folder.table("rows.csv").size();
  CHECK((rows >= 20 && rows < 600));
  check_resumes(folder);
}

TEST_CASE("an audit goes on after a full disk") {
  const AuditFolder folder(100);
  const Outcome outcome = folder.shell("ulimit -f 12; explore " + audit + "--output rows.csv");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("cannot write") && Contains("--resume"));
  CHECK(folder.read("rows.csv").ends_with('\n'));
  CHECK_FALSE(folder.read("rows.csv.journal").ends_with('\n'));
  check_resumes(folder);
}

TEST_CASE("an audit goes on wherever its files were torn") {
  const AuditFolder folder(12);
  const std::string small =
      "audit lender.json --data people.csv --id id --favourable yes --output rows.csv --json";
  // An id that is no UTF-8, and one that a spreadsheet would run.
  folder.write("people.csv",
               folder.read("people.csv") + "M\xFCller,50,40,f,,no\n=2,9,9,m,,no\nlast,1,2,f,,no\n");
  const std::string summary = folder.text(small + " --resume");
  const std::string rows = folder.read("rows.csv");
  const std::string journal = folder.read("rows.csv.journal");
  const std::size_t first_line = journal.find('\n');
  const std::size_t second_line = journal.find('\n', first_line + 1);
  for (const std::size_t kept : {std::size_t{0}, first_line, first_line + 1, second_line + 1, second_line + 9,
                                 journal.size() - 1, journal.size()}) {
    CAPTURE(kept);
    folder.write("rows.csv.journal", journal.substr(0, kept));
    folder.write("rows.csv", rows.substr(0, kept > first_line ? kept / 2 : 0));
    CHECK(folder.text(small + " --resume") == summary);
    CHECK(folder.read("rows.csv") == rows);
    CHECK(folder.read("rows.csv.journal") == journal);
  }
}

TEST_CASE("a resumed audit takes the earlier rows as they are") {
  const AuditFolder folder(30);
  (void)folder.text(audit + "--output rows.csv");
  std::string journal = folder.read("rows.csv.journal");
  journal.replace(journal.find("The decision would"), 3, "Her");
  folder.write("rows.csv.journal", journal);
  (void)folder.text(audit + "--output rows.csv --resume");
  CHECK_THAT(folder.read("rows.csv"), Contains("Her decision would"));
}

TEST_CASE("an audit is not resumed with other inputs") {
  const AuditFolder folder(30);
  const std::string again = "--output rows.csv --resume ";
  (void)folder.text(audit + "--output rows.csv");
  const std::string rows = folder.read("rows.csv");
  const std::string journal = folder.read("rows.csv.journal");
  folder.write("later.csv", folder.read("people.csv") + "P,1,2,f,,no\n");
  folder.write("other.json", folder.read("lender.json") + " ");
  folder.write("schema.json", R"({"features": [{"name": "debt", "change": "fixed"}]})");
  folder.refuses("audit lender.json --data later.csv" + options + again,
                 {"the data has changed", "leave out --resume"});
  folder.refuses("audit other.json --data people.csv" + options + again, {"the model has changed"});
  folder.refuses(audit + again + "--schema schema.json", {"the schema has changed"});
  folder.refuses(audit + again + "--background later.csv", {"the background has changed"});
  folder.refuses(audit + again + "--rows 0-9", {"--rows was not given"});
  folder.refuses(audit + again + "--engine simplex", {"--engine"});
  folder.refuses(audit + again + "--radius 0.2", {R"(--radius was "0.1" and is now "0.2")"});
  folder.refuses(audit + again + "--threshold 0.4", {"--threshold was not given"});
  folder.refuses(audit + again + "--fix debt", {"--fix"});
  folder.refuses(audit + again + "--integer debt", {"--integer"});
  CHECK(folder.read("rows.csv") == rows);
  CHECK(folder.read("rows.csv.journal") == journal);

  folder.write("rows.csv.journal", "x");
  folder.refuses(audit + again, {"damaged"});
  CHECK(folder.read("rows.csv") == rows);

  folder.write("rows.csv.journal", journal);
  folder.write("moved.csv", folder.read("people.csv"));
  CHECK(folder.json("audit lender.json --data moved.csv" + options + again)["rows"] == 30);
}
