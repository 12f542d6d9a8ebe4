// The variables of the new check file, as they stand at one item.
#pragma once

#include <map>
#include <set>

#include "checks/accept/habits.hpp"

namespace checks::accept {

/// A variable, and what it holds.
struct Holder {
  std::string name;
  std::string value;
  std::string word;  ///< As in Variable.
  CaptureStyle style;
  bool is_new = false;    ///< The old file does not define it here.
  bool is_early = false;  ///< It is defined at a mention that was no definition before.
  std::size_t item = 0;
};

class Scope {
 public:
  /// Both must outlive this object.
  Scope(const Evidence& evidence, const Items& items);

  void enter(std::size_t item);
  void define(Holder holder);

  [[nodiscard]] const Holder* find(std::string_view name) const;
  [[nodiscard]] bool is_local(const Holder& holder) const { return items_[holder.item].section == section(); }
  /// Whether the variable has the value that the old file would give it.
  [[nodiscard]] bool holds(const Variable& variable) const;
  /// The variable that holds a word of the output. One from another function counts only if the word is global.
  [[nodiscard]] const Holder* holder_of(std::string_view word) const;
  /// The old file's variable for a word of this function, if its name is free.
  [[nodiscard]] const Variable* variable_for(std::string_view word) const;
  /// Whether an old definition in this function still captures the word.
  [[nodiscard]] bool is_defined_later(std::string_view word) const;
  /// `name`, with another number at its end if it is taken.
  [[nodiscard]] std::string unused(const std::string& name) const;

 private:
  [[nodiscard]] std::size_t section() const { return items_[item_].section; }

  const Evidence& evidence_;
  const Items& items_;
  std::size_t item_ = 0;
  std::map<std::string, Holder, std::less<>> holders_;
  std::map<std::string, std::string, std::less<>> names_by_word_;
  std::map<std::pair<std::size_t, std::string_view>, const Variable*> old_variables_;  ///< By section and word.
  std::set<std::pair<std::size_t, std::string_view>> captured_words_;
  std::set<std::pair<std::size_t, std::string_view>> old_names_;
  std::set<std::string_view> global_names_;  ///< Those that some function reads and does not define.
};

}  // namespace checks::accept
