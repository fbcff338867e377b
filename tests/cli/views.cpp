// The further views as figures and in a report, and images in the terminal.

#include "io/onnx_builder.hpp"
#include "program.hpp"

using namespace program;
using Catch::Contains;

namespace {

/// Class 1 where the first pixel and half of the sixth add up to over 1. Pixel k is in the column pK.
void write_picture_model(const Folder& folder, const std::string& name, const io_tests::Integers& shape) {
  io_tests::Values weights(32);
  weights[1] = 1;
  weights[11] = 0.5;
  folder.write(name, io_tests::Onnx()
                         .input("x", shape)
                         .weights("w", {16, 2}, weights)
                         .weights("b", {2}, {1, 0})
                         .node("Flatten", {"x"}, {"flat"})
                         .node("Gemm", {"flat", "w", "b"}, {"y"})
                         .bytes());
  std::string table;
  for (int row = 0; row < 3; ++row) {
    for (int k = 0; k < 16; ++k)
      table += (row == 0 ? "p" + std::to_string(k) : std::to_string(2 * (row - 1))) + (k < 15 ? "," : "\n");
  }
  folder.write("pixels.csv", table);
}

Json report_data(const std::string& page) {
  const std::size_t start = page.find("application/json\">") + 18;
  return Json::parse(page.substr(start, page.find("</script>", start) - start));
}

}  // namespace

TEST_CASE("an image is sketched and summed up, whether the model's input or the option gives its shape") {
  const Folder folder;
  write_picture_model(folder, "image.onnx", {1, 1, 4, 4});
  write_picture_model(folder, "series.onnx", {1, 2, 8});
  const std::string rest = " --data pixels.csv --rows 0";
  // The nearest way out raises p0 by 0.8 and p5 by 0.4.
  const std::string text = folder.text("counterfactual image.onnx" + rest);
  CHECK_THAT(text,
             Contains("|        |  |::      |      |++      |\n  |        |  |  ..    |      |  ++    |\n"));
  CHECK_THAT(text, Contains("and 14 more") && !Contains("p15"));
  CHECK(folder.text("counterfactual series.onnx --image 4x4" + rest) == text);
  CHECK_THAT(folder.text("counterfactual series.onnx" + rest), Contains("p15") && !Contains("|"));
  CHECK_THAT(folder.text("counterfactual image.onnx --image none" + rest), Contains("p15") && !Contains("|"));
  for (const char* command : {"explain", "nearest", "shap", "lime", "range", "boundaries"})
    CHECK_THAT(folder.text(command + (" image.onnx" + rest)),
               Contains("Image") && Contains("more, which --json lists"));
  CHECK(folder.json("explain image.onnx" + rest) == folder.json("explain image.onnx --image none" + rest));

  (void)folder.text("explain image.onnx --report r.html" + rest);
  const Json panels = report_data(folder.read("r.html"))["rows"][0]["views"]["image"]["panels"];
  REQUIRE(panels.size() == 5);
  CHECK(panels[1]["colours"].get<std::string>().substr(0, 12) == "666666000000");
  CHECK((panels[2]["values"][0] == "+0.8" && panels[2]["values"][5] == "+0.4"));

  folder.refuses("predict image.onnx --image 5x5" + rest, {"--image is 5x5", "16 features"});
  folder.refuses("predict image.onnx --image 2x4x2" + rest, {"1 or 3 channels"});
  folder.refuses("predict image.onnx --image 4by4" + rest, {"--image", "8x8"});
}

TEST_CASE("each view is a figure, in which the user's names stay text") {
  const Folder folder;
  folder.write(
      "m.json",
      R"({"classes": ["no", "<yes>"], "layers": [{"weights": [[1, 2, 2]], "bias": [-3], "activation": "identity"}],
      "features": [{"name": "a<b", "min": 0, "max": 1}, {"name": "c", "min": 0, "max": 1}, {"name": "d", "min": 0, "max": 1}]})");
  const std::string explain = "explain m.json --instance=0.4,0.5,0.5 --svg f.svg ";
  const auto figure = [&](const std::string& options) {
    (void)folder.text(explain + options);
    const std::string svg = folder.read("f.svg");
    CHECK_THAT(svg, Contains("a&lt;b") && !Contains("a<b") && !Contains("<yes>") && !Contains("nan"));
    return svg;
  };
  CHECK_THAT(figure("--view plane"), Contains("0.67 c + 0.67 d + 0.33 a&lt;b") && !Contains("It leaves"));
  CHECK_THAT(figure("--view plane --along c=3,d=-4 --along 'a<b'"),
             Contains("−0.80 d + 0.60 c") && Contains("It leaves"));
  CHECK_THAT(figure("--view tour"), Contains("halfway to the next"));
  CHECK_THAT(figure("--view cube"), Contains("1 facet<"));
  CHECK_THAT(figure("--view curve --plot c"), Contains("at 0.8."));

  folder.refuses(explain + "--view cube --plot c,d", {"--plot", "three"});
  folder.refuses(explain + "--view plane --plot c,d", {"--plot", "--along"});
  folder.refuses(explain + "--view plane --along c", {"--along", "Give two"});
  folder.refuses(explain + "--view plane --along c --along e", {"--along", "no feature"});
  folder.refuses(explain + "--view image", {"--image"});
}

TEST_CASE("a report gives the further views to its most fragile rows, and says so") {
  const Folder folder;
  folder.write("rows.csv", "a,b\n0.1,0.1\n0.5,0.45\n0.9,0.9\n");
  (void)folder.text("explain sum.json --data rows.csv --views 1 --report r.html");
  const Json report = report_data(folder.read("r.html"));
  CHECK((!report["rows"][0].contains("views") && !report["rows"][2].contains("views")));
  const Json& views = report["rows"][1]["views"];
  CHECK(views["plane"]["plane"]["directions"][0][0] == near(std::sqrt(0.5)));
  CHECK((views["curves"].size() == 2 && !views.contains("cube") && !views.contains("tour")));
  CHECK_THAT(report["omissions"].dump(), Contains("--views"));
}
