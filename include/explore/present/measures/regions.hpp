#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

[[nodiscard]] inline Json rows_of(const Matrix<double>& matrix) {
  Json rows = Json::array();
  for (Index r = 0; r < matrix.rows(); ++r) rows.push_back(list_of(matrix.row(r).transpose()));
  return rows;
}

[[nodiscard]] inline Json piece_json(const Piece<double>& piece) {
  Json boundaries = Json::array();
  for (const DecisionBoundary<double>& b : piece.boundaries) {
    boundaries.push_back({{"first", b.first},
                          {"second", b.second},
                          {"normal", list_of(b.normal)},
                          {"offset", b.offset},
                          {"M", rows_of(b.M)},
                          {"l", list_of(b.l)}});
  }
  Json subspaces = Json::array();
  for (const ClassSubspace<double>& s : piece.subspaces) {
    subspaces.push_back({{"class", s.class_index}, {"M", rows_of(s.M)}, {"l", list_of(s.l)}});
  }
  const LinearRegion<double>& region = piece.region;
  return {{"T", rows_of(region.T)},
          {"c", list_of(region.c)},
          {"M", rows_of(region.M)},
          {"l", list_of(region.l)},
          {"boundaries", std::move(boundaries)},
          {"subspaces", std::move(subspaces)},
          {"score_error", piece.score_error}};
}

/// A table whose lines are the region's scores, then its boundaries, then its sides.
[[nodiscard]] inline std::string piece_text(const Telling& told, const Piece<double>& piece,
                                            std::size_t number) {
  std::vector<Names> rows{{""}};
  rows[0].insert(rows[0].end(), told.feature_names.begin(), told.feature_names.end());
  rows[0].emplace_back();
  const auto add = [&](std::string name, const Vector<double>& factors, std::string_view relation,
                       double constant) {
    Names& row = rows.emplace_back(Names{std::move(name)});
    for (const double factor : factors) row.push_back(rounded(factor));
    row.push_back(concat(relation, rounded(constant)));
  };
  const LinearRegion<double>& region = piece.region;
  const Names& classes = told.classes;
  for (Index k = 0; k < region.T.rows(); ++k) {
    add(concat("score of ", classes[k]), region.T.row(k), region.c[k] < 0 ? "- " : "+ ",
        std::abs(region.c[k]));
  }
  for (const DecisionBoundary<double>& b : piece.boundaries) {
    add(concat(classes[b.first], " meets ", classes[b.second]), b.normal, "= ", b.offset);
  }
  for (Index r = 0; r < region.M.rows(); ++r) add("side", region.M.row(r), "<= ", region.l[r]);
  Names held;
  for (const ClassSubspace<double>& subspace : piece.subspaces) held.push_back(classes[subspace.class_index]);
  return section(concat("Region ", number, " holds ", listed(held), "."),
                 aligned(concat("l", std::string(region.T.cols(), 'r'), "l"), rows));
}

[[nodiscard]] inline std::string regions_text(const Telling& told) {
  const RegionCount& count = *told.answer.regions;
  const std::vector<Piece<double>>& pieces = told.answer.polytopes;
  const bool is_exact = count.status == Status::exact;
  const bool is_finished = is_exact || count.stopped_by == StopReason::tolerance;
  std::string sentence = concat(
      "Its neighbourhood (", neighbourhood_in_words(told.asked), ") holds ",
      is_exact      ? "exactly "
      : is_finished ? ""
                    : "at least ",
      counted(count.regions, "linear region"),
      geometry_of(told.model).abilities().exact ? ". " : " of the model's piecewise-linear stand-in. ");
  if (count.stopped_by == StopReason::capacity && !pieces.empty()) {
    sentence += concat("The list stops at 256 MB; narrow it with ",
                       any_of_options(told.asked.names.option, {"radius", "features"}), ".");
  } else if (!is_exact) {
    sentence += advice(told.asked, count, {"radius", "features"});
  }
  std::string text = paragraph(sentence);
  for (std::size_t k = 0; k < pieces.size(); ++k) text += piece_text(told, pieces[k], k);
  return text;
}

inline void add_regions(const Telling& told, Record& record) {
  record.add("regions", told.answer.regions->regions);
  record.add_ending("", *told.answer.regions, told.asked.request);
  if (!told.asked.request.polytopes || record.is_row()) return;
  std::string items;
  for (const Piece<double>& piece : told.answer.polytopes)
    items += concat(items.empty() ? "" : ",", piece_json(piece).dump());
  record.add_written_list("polytopes", items);
}

}  // namespace explore::detail
