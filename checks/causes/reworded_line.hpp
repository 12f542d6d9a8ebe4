// One reworded line while templates are tried on it. They account for it only if, once they are undone on the new line,
// the old check matches. FileCheck's algorithm is the judge of that.
#pragma once

#include <bitset>

#include "checks/causes/template.hpp"

namespace checks::causes {

/// Has the pieces of some text, and perhaps others. It rules out most templates at little cost.
using PieceFilter = std::bitset<256>;

/// What a line must have for a template to apply.
struct Needs {
  explicit Needs(const Template& pattern);

  PieceFilter new_pieces;
  PieceFilter changed_pieces;
};

class RewordedLine {
 public:
  /// `change` must outlive this object.
  explicit RewordedLine(const Change& change);

  /// The two lines, with the templates so far applied to the old one or undone on the new one.
  [[nodiscard]] const std::string& was() const { return was_; }
  [[nodiscard]] const std::string& is() const { return is_; }
  [[nodiscard]] const std::string& operation() const { return operation_; }
  [[nodiscard]] bool is_explained() const { return was_ == is_; }

  /// The line once `pattern` has accounted for all of its change, or for a part. Adds to `fillings` the texts of the
  /// holes in each place. Nothing if the template has no part in it.
  [[nodiscard]] std::optional<RewordedLine> after(const Template& pattern, const Needs& needs,
                                                  std::vector<Filling>& fillings) const;

 private:
  [[nodiscard]] bool undo_for_check(const Template& pattern, std::vector<Filling>& fillings) const;
  void index();

  const Change* change_;
  std::string was_;
  std::string is_;
  std::string operation_;
  PieceFilter new_pieces_;
  PieceFilter changed_pieces_;
};

}  // namespace checks::causes
