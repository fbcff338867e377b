#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "explore/io/onnx/affine_operators.hpp"

// The preprocessing steps of scikit-learn's pipelines.
namespace explore::detail::onnx {

[[nodiscard]] inline ColumnId column_of(const Circuit& circuit, Cell cell) {
  const auto* column = circuit.get<ColumnId>(cell);
  if (column == nullptr) {
    fail("each of its inputs must come from one column, by scaling, clipping, binning, imputing or ",
         "encoding alone. Leave steps that mix or bend columns, such as PCA or stacked models, out of the ",
         "pipeline before it.");
  }
  return *column;
}

/// An attribute with one value for all columns of the last axis, or one for each.
[[nodiscard]] inline Numbers for_each_column(Call& call, std::string_view name, double otherwise) {
  const Shape& shape = call.input(0).shape;
  const Index count = shape.empty() ? 1 : shape.back();
  const Numbers& numbers = call.numbers(name);
  if (numbers.size() <= 1) return Numbers(count, numbers.empty() ? otherwise : numbers.front());
  if (std::ssize(numbers) != count) fail_shapes(shape, {std::ssize(numbers)});
  return numbers;
}

/// Joins its inputs into one row of floats. skl2onnx writes it before a step that takes a whole data frame.
inline void feature_vectorizer(Call& call) {
  const Shape sizes = call.integers("inputdimensions");
  Circuit& circuit = call.circuit();
  Cells cells;
  for (Index k = 0; k < call.input_count(); ++k) {
    const Tensor& part = call.input(k);
    if (std::ssize(sizes) != call.input_count() || sizes[k] != size_of(part.shape) || part.type == Type::text)
      fail("its inputs are not the numbers that its inputdimensions promise. Export the model again.");
    limits::computed_size.check(std::ssize(cells) + sizes[k]);
    for (const Cell cell : call.cells(k)) {
      const auto* column = part.type == Type::float32 ? nullptr : circuit.get<ColumnId>(cell);
      cells.push_back(column == nullptr ? cell : circuit.then(*column, {Step::Kind::cast, Type::float32}));
    }
  }
  const Index count = std::ssize(cells);
  call.give({{1, count}, Type::float32, std::move(cells)});
}

inline void scaler(Call& call) {
  const Numbers offsets = for_each_column(call, "offset", 0);
  const Numbers scales = for_each_column(call, "scale", 1);
  const Type type = call.input(0).type == Type::float64 ? Type::float64 : Type::float32;
  Circuit& circuit = call.circuit();
  give_mapped(call, Type::float32, [&](Cell cell, Index i) {
    cell = circuit.arithmetic(cell, Step::Kind::add, -offsets[i % std::ssize(offsets)], type);
    cell = circuit.arithmetic(cell, Step::Kind::multiply, scales[i % std::ssize(scales)], type);
    const auto* column = circuit.get<ColumnId>(cell);
    return column != nullptr && type != Type::float32
               ? circuit.then(*column, {Step::Kind::cast, Type::float32})
               : cell;
  });
}

inline void imputer(Call& call) {
  const double replaced = call.has("imputed_value_int64s") ? call.number("replaced_value_int64", 0)
                                                           : call.number("replaced_value_float", 0);
  if (!std::isnan(replaced)) {
    fail("it takes the number ", replaced, " for a missing value. Use float columns and missing_values=nan.");
  }
  const Numbers fills = for_each_column(call, "imputed_value_floats", missing<double>);
  const Type type = call.input(0).type;
  give_mapped(call, type, [&](Cell cell, Index i) {
    return call.circuit().then(column_of(call.circuit(), cell),
                               {Step::Kind::impute, type, fills[i % std::ssize(fills)]});
  });
}

[[nodiscard]] inline std::shared_ptr<Lookup> make_lookup(std::vector<Value> keys,
                                                         const std::vector<Value>& results) {
  limits::categories.check(std::ssize(keys));
  if (keys.empty() || keys.size() != results.size())
    fail("its categories are absent or incomplete. Export the model again.");
  auto lookup = std::make_shared<Lookup>(Lookup{std::move(keys)});
  for (std::size_t k = 0; k < results.size(); ++k) lookup->results[name_of(lookup->keys[k])] = results[k];
  return lookup;
}

[[nodiscard]] inline std::vector<Value> positions(Index count) {
  std::vector<Value> values;
  for (Index k = 0; k < count; ++k) values.emplace_back(static_cast<double>(k));
  return values;
}

/// The column that an encoder reads, whose feature thereby is a category.
[[nodiscard]] inline ColumnId encoded_column(Circuit& circuit, Cell cell, const Lookup& lookup) {
  const ColumnId column = column_of(circuit, cell);
  for (const Value& key : lookup.keys)
    circuit.memory().add(4 * (Index{sizeof(Value)} + std::ssize(name_of(key))));
  circuit.columns().add_categories(column.id, lookup.keys);
  return column;
}

inline void one_hot_encoder(Call& call) {
  const std::vector<Value> keys = call.values({"cats_strings", "cats_int64s"});
  const auto lookup = make_lookup(keys, positions(std::ssize(keys)));
  lookup->takes_unknown = call.integer("zeros", 1) != 0;
  if (lookup->takes_unknown) lookup->otherwise = -1.0;
  Shape shape = call.input(0).shape;
  shape.push_back(std::ssize(keys));
  call.circuit().work().add(size_of(shape), 32 * part_steps);
  Cells cells;
  for (const Cell cell : call.cells(0)) {
    const ColumnId column = encoded_column(call.circuit(), cell, *lookup);
    for (std::size_t k = 0; k < keys.size(); ++k) {
      cells.push_back(
          call.circuit().then(column, {Step::Kind::equals, Type::float32, static_cast<double>(k), lookup}));
    }
  }
  call.give({std::move(shape), Type::float32, std::move(cells)});
}

inline void label_encoder(Call& call) {
  std::vector<Value> keys = call.values({"keys_strings", "keys_int64s", "keys_floats", "keys_tensor"});
  std::vector<Value> results =
      call.values({"values_strings", "values_int64s", "values_floats", "values_tensor"});
  if (call.has("classes_strings")) {  // The first version maps texts to their positions, or back.
    keys = call.values({"classes_strings"});
    results = positions(std::ssize(keys));
    if (call.input(0).type != Type::text) std::swap(keys, results);
  }
  const auto lookup = make_lookup(std::move(keys), results);
  Type type = call.has("values_floats") ? Type::float32 : Type::int64;
  if (call.has("values_tensor")) type = call.tensor("values_tensor").type;
  if (std::holds_alternative<std::string>(results.front())) type = Type::text;

  const std::string_view name = type == Type::text ? "default_string"
                                : is_real(type)    ? "default_float"
                                                   : "default_int64";
  const std::vector<Value> otherwise = call.values({"default_tensor", name});
  for (const std::string_view other : {"default_string", "default_float", "default_int64"}) call.skip(other);
  lookup->takes_unknown = !otherwise.empty();
  lookup->otherwise = type == Type::text ? Value("_Unused") : Value(is_real(type) ? 0.0 : -1.0);
  if (lookup->takes_unknown) lookup->otherwise = otherwise.front();

  Circuit& circuit = call.circuit();
  if (type == Type::text && call.is_constant(0)) {  // How skl2onnx writes a constant text.
    Texts texts;
    for (const double key : call.constant(0)) {
      circuit.memory().add(Index{sizeof(Value)} + std::ssize(texts.emplace_back(name_of(*(*lookup)(key)))));
    }
    return call.give({call.input(0).shape, type, std::move(texts)});
  }
  give_mapped(call, type, [&](Cell cell, Index) {
    if (const auto* label = circuit.get<Label>(cell)) {
      Label renamed = *label;
      for (Value& value : renamed.values) {
        value = (*lookup)(value).value_or(value);
        circuit.memory().add(Index{sizeof(Value)} + std::ssize(name_of(value)));
      }
      return circuit.add(std::move(renamed));
    }
    return circuit.then(encoded_column(circuit, cell, *lookup),
                        {.kind = Step::Kind::look_up, .lookup = lookup});
  });
}

/// Where, as an imputer of text uses it: a constant where an encoder of the same column says so.
inline void fill_in_category(Call& call) {
  const Shape& shape = call.input(2).shape;
  const Cells conditions = call.cells(0);
  const std::vector<Index> from_conditions = broadcast(call.input(0).shape, shape);
  const std::vector<Value> fills = call.values(call.input(1));
  const std::vector<Index> from_fills = broadcast(call.input(1).shape, shape);
  Circuit& circuit = call.circuit();
  Cells cells = call.cells(2);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const ColumnId column = column_of(circuit, cells[i]);
    const Index condition = column_of(circuit, conditions[from_conditions[i]]).id;
    const Columns& columns = circuit.columns();
    const bool has_bins = columns[condition].binned >= 0 || columns[column.id].binned >= 0;
    if (has_bins || !columns[condition].encoded || columns[condition].feature != columns[column.id].feature) {
      fail("it is supported only for filling in a missing category. Leave it out of the model.");
    }
    circuit.memory().add(std::ssize(name_of(fills[from_fills[i]])));
    cells[i] = circuit.then(
        column,
        {.kind = Step::Kind::replace_if, .condition = condition, .replacement = fills[from_fills[i]]});
  }
  call.give({shape, call.input(2).type, std::move(cells)});
}

}  // namespace explore::detail::onnx
