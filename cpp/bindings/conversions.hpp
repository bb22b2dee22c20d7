// Between JavaScript values and the engine's types. web/engine has checked every value by now.
// Records cross with named fields, enumerations by their names, and matrices as lists of rows.
#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <complex>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "maths/matrix.hpp"

namespace furiko {

using emscripten::val;

inline std::vector<double> numbersFrom(const val& list) {
  return emscripten::convertJSArrayToNumberVector<double>(list);
}

inline VectorN vectorFrom(const val& list) {
  VectorN vector(list["length"].as<int>());
  for (int i = 0; i < vector.size(); ++i) vector[i] = list[i].as<double>();
  return vector;
}

inline double numberFrom(const val& record, const char* name, double otherwise = 0) {
  const val field = record[name];
  return field.isUndefined() ? otherwise : field.as<double>();
}

/// Calls `use` with each item of a list.
template <class Use>
void forEachIn(const val& list, const Use& use) {
  const int length = list["length"].as<int>();
  for (int i = 0; i < length; ++i) use(list[i]);
}

inline bool isNamed(const val& name, const char* text) {
  return name.strictlyEquals(val::u8string(text));
}

/// `names` are in the order of the enumeration.
template <class Enumeration>
Enumeration enumFrom(const val& name, std::span<const char* const> names) {
  const auto found = std::ranges::find_if(names, [&](auto text) { return isNamed(name, text); });
  return static_cast<Enumeration>(found - names.begin());
}

/// A view into the module's memory, valid until the next call.
inline val viewOf(std::span<const double> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data()));
}

inline val copyOf(std::span<const double> values) { return viewOf(values).call<val>("slice"); }

inline val valOf(const val& value) { return value; }
inline val valOf(bool flag) { return val(flag); }
inline val valOf(int number) { return val(number); }
inline val valOf(double number) { return val(number); }
inline val valOf(const char* text) { return text == nullptr ? val::null() : val::u8string(text); }

template <class T>
val valOf(const std::optional<T>& value) {
  return value ? valOf(*value) : val::null();
}

struct Entry {
  template <class T>
  Entry(const char* key, const T& content) : name(key), value(valOf(content)) {}

  const char* name;
  val value;
};

inline val recordOf(std::initializer_list<Entry> entries) {
  val record = val::object();
  for (const Entry& entry : entries) record.set(entry.name, entry.value);
  return record;
}

template <class Items, class Convert = std::identity>
val listOf(const Items& items, const Convert& convert = {}) {
  val list = val::array();
  int index = 0;
  for (const auto& item : items) list.set(index++, valOf(std::invoke(convert, item)));
  return list;
}

inline val rowsOf(const MatrixN& matrix) {
  return listOf(std::views::iota(0, static_cast<int>(matrix.rows())), [&](int row) {
    return listOf(std::views::iota(0, static_cast<int>(matrix.cols())),
                  [&](int column) { return matrix(row, column); });
  });
}

inline val complexOf(std::complex<double> number) {
  return recordOf({{"re", number.real()}, {"im", number.imag()}});
}

}  // namespace furiko
