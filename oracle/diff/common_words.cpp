#include "oracle/diff/common_words.hpp"

#include <algorithm>
#include <cstdint>

namespace oracle {

std::vector<std::pair<std::size_t, std::size_t>> common_words(std::span<const std::string_view> was,
                                                              std::span<const std::string_view> is) {
  constexpr std::size_t most_cells = 250'000;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::size_t head = 0;
  for (; head < std::min(was.size(), is.size()) && was[head] == is[head]; ++head) pairs.emplace_back(head, head);
  std::size_t rows = was.size() - head;
  std::size_t columns = is.size() - head;
  for (; rows > 0 && columns > 0 && was[head + rows - 1] == is[head + columns - 1]; --rows, --columns)
    pairs.emplace_back(head + rows - 1, head + columns - 1);
  if (rows * columns > most_cells) rows = columns = 0;
  std::vector<std::uint32_t> table((rows + 1) * (columns + 1));
  const auto length = [&](std::size_t row, std::size_t column) -> std::uint32_t& {
    return table[(row * (columns + 1)) + column];
  };
  for (std::size_t row = rows; row-- > 0;) {
    for (std::size_t column = columns; column-- > 0;)
      length(row, column) = was[head + row] == is[head + column]
                                ? length(row + 1, column + 1) + 1
                                : std::max(length(row + 1, column), length(row, column + 1));
  }
  for (std::size_t row = 0, column = 0; row < rows && column < columns;) {
    if (was[head + row] == is[head + column]) {
      pairs.emplace_back(head + row++, head + column++);
    } else {
      ++(length(row + 1, column) >= length(row, column + 1) ? row : column);
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace oracle
