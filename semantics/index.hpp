// Strong types for the numbers that are easy to mix up: offsets, lines and table indices.
#pragma once

#include <compare>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

namespace semantics {

/// A position in some sequence. `Tag` keeps positions of different sequences apart.
template <class Tag>
class Index {
 public:
  constexpr Index() = default;
  constexpr explicit Index(std::size_t value) : value_(value) {}

  [[nodiscard]] constexpr std::size_t value() const { return value_; }
  constexpr auto operator<=>(const Index&) const = default;
  constexpr Index operator+(std::size_t distance) const { return Index{value_ + distance}; }
  constexpr Index operator-(std::size_t distance) const { return Index{value_ - distance}; }
  constexpr std::size_t operator-(Index earlier) const { return value_ - earlier.value_; }
  constexpr Index& operator++() {
    ++value_;
    return *this;
  }

 private:
  std::size_t value_ = 0;
};

/// Every index in [begin, end).
template <class Id>
constexpr auto ids_between(Id begin, Id end) {
  return std::views::iota(begin.value(), end.value()) | std::views::transform([](std::size_t n) { return Id{n}; });
}

/// A vector that only its own kind of index can subscript.
template <class Id, class T>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t size, const T& value = T{}) : rows_(size, value) {}

  decltype(auto) operator[](Id id) { return rows_[id.value()]; }
  decltype(auto) operator[](Id id) const { return rows_[id.value()]; }
  Id add(T row) {
    rows_.push_back(std::move(row));
    return Id{rows_.size() - 1};
  }
  void reserve(std::size_t rows) { rows_.reserve(rows); }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] Id end_id() const { return Id{rows_.size()}; }
  [[nodiscard]] auto ids() const { return ids_between(Id{}, end_id()); }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }

 private:
  std::vector<T> rows_;
};

using Offset = Index<struct OffsetTag>;  ///< Bytes into a canonical text.
using Line = Index<struct LineTag>;      ///< Counted from 1, by LF only.
using DirectiveId = Index<struct DirectiveTag>;
using VariableId = Index<struct VariableTag>;

}  // namespace semantics
