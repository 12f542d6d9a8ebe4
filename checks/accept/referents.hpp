// What the words of the output stand for. `%5` in another function or region reads the same, but is another value.
#pragma once

#include <set>

#include "checks/accept/habits.hpp"

namespace checks::accept {

struct Referent {
  std::string word;
  /// For a name, as in outputs::Occurrence. Any other word is the same all through its section, and a symbol
  /// everywhere.
  Offset origin;

  auto operator<=>(const Referent&) const = default;
};

/// What `word` stands for at `at`. If it is not there, the item's line decides, or else its section.
[[nodiscard]] Referent referent_of(const Evidence& evidence, const Item& item, std::string word, Offset at = {});
[[nodiscard]] Referent referent_of(const Evidence& evidence, const Item& item, const Variable& variable);

/// If a check now uses a name that no check defines, a new capture there would match any name. So the line that defines
/// it needs a check, or its check needs a capture. This finds those names.
class UndefinedNames {
 public:
  /// Both must outlive this object.
  UndefinedNames(const Evidence& evidence, const Habits& habits) : evidence_(evidence), habits_(habits) {}

  void scan(const Item& item);
  /// The origin of one more of them. Each is given once.
  [[nodiscard]] std::optional<Offset> take();

 private:
  [[nodiscard]] bool needs_definition(const Item& item, const Referent& name, Segment::Replaces replaces) const;

  const Evidence& evidence_;
  const Habits& habits_;
  std::set<Offset> settled_;
  std::vector<Offset> wanted_;
};

}  // namespace checks::accept
