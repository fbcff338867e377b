#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "explore/present/account.hpp"
#include "explore/present/pixels.hpp"
#include "explore/view/scene/step_marks.hpp"

namespace explore::detail {

/// An image, its counterfactual, their difference and the attributions, as coloured pixels.
struct ImageView {
  struct Shade {
    std::string colour;
    std::string text;
  };
  struct Panel {
    std::string_view key;  ///< As in PixelLayer.
    std::string title;
    std::string text;
    Vector<double> values;               ///< For each feature.
    std::vector<std::string> colours{};  ///< For each pixel, row by row.
    Names readouts{};
    std::vector<Shade> scale{};
  };

  ImageShape shape;
  std::vector<Panel> panels{};
  std::string held{};
};

/// Black to white, or with three channels red, green and blue. A missing value is a colour that no grey is.
[[nodiscard]] inline std::string picture_colour(const std::array<double, 3>& shares) {
  if (std::isnan(shares[0] + shares[1] + shares[2])) return "#2e8b57";
  return colour_text({255 * shares[0], 255 * shares[1], 255 * shares[2]});
}

/// Blue at -1, white at 0 and red at 1, which colour-blind readers tell apart too.
[[nodiscard]] inline std::string signed_colour(double share) {
  const std::array<double, 3> end =
      share < 0 ? std::array{33.0, 102.0, 172.0} : std::array{178.0, 24.0, 43.0};
  const double strength = std::abs(share);
  return colour_text(
      {std::lerp(255, end[0], strength), std::lerp(255, end[1], strength), std::lerp(255, end[2], strength)});
}

inline void paint_picture(ImageView::Panel& panel, const ImageShape& shape, Interval<double> range) {
  for (Index pixel = 0; pixel < shape.pixels(); ++pixel) {
    std::array<double, 3> shares{};
    std::string readout;
    for (Index c = 0; c < 3; ++c) {
      const double value = panel.values[shape.feature(pixel, c % shape.channels)];
      shares[c] = std::clamp((value - range.lower) / (range.upper - range.lower), 0.0, 1.0);
      if (c < shape.channels)
        readout += concat(c == 0 ? "" : ", ", std::isnan(value) ? "missing" : significant(value, 4));
    }
    panel.colours.push_back(picture_colour(shares));
    panel.readouts.push_back(std::move(readout));
  }
  panel.scale = {{"#000000", significant(range.lower)}, {"#ffffff", significant(range.upper)}};
}

inline void paint_signs(ImageView::Panel& panel, const ImageShape& shape) {
  const Vector<double> sums = sums_by_pixel(shape, panel.values);
  const double greatest = sums.cwiseAbs().maxCoeff();
  for (const double sum : sums) {
    panel.colours.push_back(signed_colour(greatest > 0 ? sum / greatest : 0));
    panel.readouts.push_back(typeset(with_sign(sum)));
  }
  panel.scale = {{signed_colour(0), "0"}};
  if (greatest == 0) return;
  panel.scale.insert(panel.scale.begin(), {signed_colour(-1), typeset(with_sign(-greatest))});
  panel.scale.push_back({signed_colour(1), with_sign(greatest)});
}

[[nodiscard]] inline std::string layer_in_words(const PreparedModel<double>& model, const Findings<double>& f,
                                                const PixelLayer& layer, const Account& account) {
  if (layer.key == "image") return concat("Predicted ", class_title(model, predict(model, f.x)), ".");
  if (layer.key == "shap") {
    return concat("Red raises ", account.shap_output, ". ",
                  f.shap->status == Status::exact ? "Exact." : "Sampled.");
  }
  if (layer.key == "lime")
    return concat("Red where a brighter pixel raises ", account.lime_output, " in its linear fit.");
  if (layer.key == "step") return "Red is brighter. " + step_in_words(model, *f.nearest);
  const Counterfactual<double>& other = f.counterfactuals->counterfactuals[0];
  if (layer.key == "difference")
    return concat("Red is brighter. ", counted(other.changes, "value"),
                  other.changes == 1 ? " changes." : " change.");
  return concat(
      "Predicted ", class_title(model, other.to_class), ". ",
      f.counterfactuals->status == Status::exact ? "Proven the nearest." : "A nearer one may exist.");
}

[[nodiscard]] inline ImageView image_view(const PreparedModel<double>& model, const Findings<double>& f,
                                          const ImageShape& shape, const Account& account) {
  ImageView view{shape};
  for (const PixelLayer& layer : pixel_layers(f)) {
    ImageView::Panel panel{layer.key, std::string(layer.title), layer_in_words(model, f, layer, account),
                           layer.values};
    if (layer.is_signed) {
      paint_signs(panel, shape);
    } else {
      paint_picture(panel, shape, pixel_range(model.features(), f.x));
    }
    view.panels.push_back(std::move(panel));
  }
  view.held = "Every pixel is shown, and nothing is projected. Each red and blue picture has its own scale";
  view.held += shape.channels > 1 ? ", and adds up a pixel's channels." : ".";
  return view;
}

}  // namespace explore::detail
