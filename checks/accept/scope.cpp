#include "checks/accept/scope.hpp"

namespace checks::accept {

Scope::Scope(const Evidence& evidence, const Items& items) : evidence_(evidence), items_(items) {
  const semantics::CheckFile& file = evidence.pair.file();
  for (const semantics::VariableId id : file.variables().ids()) {
    if (file.defines().find(id) != nullptr) global_names_.insert(file.variables()[id].name);
  }
  for (const Item& item : items) {
    for (const semantics::Piece& piece :
         item.source ? file.directives[*item.source].pattern.pieces : std::span<const semantics::Piece>{}) {
      if (piece.defines) old_names_.emplace(item.section, file.variables()[piece.variable].name);
    }
    for (const Segment& segment : item.segments) {
      for (const Variable& variable : segment.variables) {
        if (!old_names_.contains({item.section, variable.name})) global_names_.insert(variable.name);
        if (variable.word.empty() || item.is_deleted) continue;
        const std::pair key{item.section, referent_of(evidence, item, variable)};
        old_variables_.try_emplace(key, &variable);
        if (segment.kind == Segment::Kind::Definition) captured_.insert(key);
      }
    }
  }
}

void Scope::enter(std::size_t item) {
  item_ = item;
  if (items_[item].kind == Kind::Label && evidence_.pair.file().options.enable_var_scope)
    std::erase_if(holders_, [](const auto& each) { return !each.first.starts_with('$'); });
}

void Scope::define(Holder holder) {
  holder.item = item_;
  if (!holder.referent.word.empty()) names_[holder.referent] = holder.name;
  const std::string name = holder.name;
  holders_[name] = std::move(holder);
}

const Holder* Scope::find(std::string_view name) const {
  const auto found = holders_.find(name);
  return found != holders_.end() ? &found->second : nullptr;
}

bool Scope::holds(const Variable& variable) const {
  const Holder* holder = find(variable.name);
  if (holder == nullptr || holder->value != variable.value) return false;
  // `%5` in the function above is another value, though it reads the same.
  const Item& definer = items_[holder->item];
  return definer.section == section() || definer.source == variable.directive || holder->is_new;
}

const Holder* Scope::holder_of(const Referent& referent) const {
  const auto name = names_.find(referent);
  const Holder* holder = name != names_.end() ? find(name->second) : nullptr;
  return holder != nullptr && holder->referent == referent ? holder : nullptr;
}

const Variable* Scope::variable_for(const Referent& referent) const {
  const auto found = old_variables_.find({section(), referent});
  if (found == old_variables_.end()) return nullptr;
  const Holder* holder = find(found->second->name);
  return holder == nullptr || items_[holder->item].section != section() ? found->second : nullptr;
}

bool Scope::is_defined_later(const Referent& referent) const { return captured_.contains({section(), referent}); }

std::string Scope::unused(const std::string& name) const {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  std::string candidate = name;
  for (std::size_t number = 1;; ++number) {
    const Holder* holder = find(candidate);
    const bool is_live =
        holder != nullptr && (is_local(*holder) || semantics::starts_with_any(holder->referent.word, {"@", "!", "#"}));
    if (!is_live && !old_names_.contains({section(), candidate}) && !global_names_.contains(candidate))
      return candidate;
    candidate = name.substr(0, digits) + std::to_string(number);
  }
}

}  // namespace checks::accept
