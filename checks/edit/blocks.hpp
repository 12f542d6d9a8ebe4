// Labels make the blocks of a check file independent, unless variables tie them together. So a question about one block
// can be asked of that block alone, and asking it of each of many blocks takes linear time and not quadratic.
#pragma once

#include "checks/edit/draft.hpp"
#include "semantics/assignment.hpp"

namespace checks {

/// One block with the labels on both sides of it, as a check file and an input of their own.
struct BlockPair {
  Draft draft;
  semantics::Span saved_span;  ///< Where the text of `draft` is in the whole saved file.
  std::size_t check_lines_above = 0;
  semantics::Source input;  ///< Canonical. It runs from the match of one label to that of the other.
  semantics::Span input_span;
  std::size_t input_lines_above = 0;
};

class Blocks {
 public:
  /// `matches` must have those of the labels. All three must outlive this object.
  Blocks(const Draft& draft, const semantics::Source& input, const semantics::Assignment& matches);

  [[nodiscard]] std::size_t size() const { return labels_.size() + 1; }
  /// A label belongs to the block that it ends.
  [[nodiscard]] std::size_t block_of(semantics::DirectiveId id) const;
  /// Nothing if the block would mean something else by itself.
  [[nodiscard]] std::optional<BlockPair> cut_out(std::size_t block) const;

 private:
  const Draft& draft_;
  const semantics::Source& input_;
  const semantics::Assignment& matches_;
  std::vector<semantics::DirectiveId> labels_;
  std::vector<bool> is_tied_;
};

}  // namespace checks
