#include "cli/program.hpp"

using namespace program;

TEST_CASE("SHAP and LIME of a batch have the same bytes as each row alone, for any threads") {
  const Folder folder;
  const std::string forest = EXPLORE_SOURCE_DIR "/examples/forest/";
  const std::string command = GENERATE("shap ", "lime --samples 200 ");
  const std::string call = command + forest + "forest.onnx --data " + forest + "points.csv --csv --threads ";
  const std::string together = folder.text(call + "1 --rows 0-7");
  CHECK(folder.text(call + "3 --rows 0-7") == together);
  const std::string last = folder.text(call + "3 --rows 7");
  CHECK_THAT(together, Catch::EndsWith(last.substr(last.find('\n'))));
}

TEST_CASE("Ctrl-C ends a step that cannot be asked to stop") {
  const Folder folder;
  // The model's file stays open and unfinished for as long as the program runs.
  const Outcome stopped = folder.shell(
      "mkfifo model; explore predict model --instance=0,0 &\n"
      "exec 3>model; printf '{' >&3; kill -INT $!; wait $!");
  CHECK(stopped.status == 130);
  CHECK_THAT(stopped.err, Catch::Contains("interrupted"));
}
