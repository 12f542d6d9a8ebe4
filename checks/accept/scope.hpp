// The variables of the new check file, as they stand at one item.
#pragma once

#include <map>
#include <set>

#include "checks/accept/referents.hpp"

namespace checks::accept {

/// A variable, and what it holds.
struct Holder {
  std::string name;
  std::string value;
  Referent referent;  ///< Of the word, as in Variable.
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
  [[nodiscard]] const Holder* holder_of(const Referent& referent) const;
  /// The variable that the old checks of this section have for it, if that name is free.
  [[nodiscard]] const Variable* variable_for(const Referent& referent) const;
  /// Whether an old definition in this section still captures it.
  [[nodiscard]] bool is_defined_later(const Referent& referent) const;
  /// `name`, with another number at its end if it is taken.
  [[nodiscard]] std::string unused(const std::string& name) const;

 private:
  [[nodiscard]] std::size_t section() const { return items_[item_].section; }

  const Evidence& evidence_;
  const Items& items_;
  std::size_t item_ = 0;
  std::map<std::string, Holder, std::less<>> holders_;
  std::map<Referent, std::string> names_;
  std::map<std::pair<std::size_t, Referent>, const Variable*> old_variables_;  ///< With their sections.
  std::set<std::pair<std::size_t, Referent>> captured_;
  std::set<std::pair<std::size_t, std::string_view>> old_names_;
  std::set<std::string_view> global_names_;  ///< Those that some function reads and does not define.
};

}  // namespace checks::accept
