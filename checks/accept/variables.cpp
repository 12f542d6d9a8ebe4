#include "checks/accept/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "checks/accept/scope.hpp"
#include "checks/edit/machine_text.hpp"

namespace checks::accept {
namespace {

using outputs::is_address;
using Word = std::vector<Segment>;

constexpr std::string_view tight_regex = "[a-zA-Z0-9_.]+";

std::optional<long long> as_number(std::string_view text) {
  long long number = 0;
  return semantics::consume_number(text, number) && text.empty() ? std::optional{number} : std::nullopt;
}

CaptureStyle style_of(const Variable& variable) {
  return {variable.before, variable.piece->expression != nullptr ? "" : std::string{variable.piece->text}};
}

/// Writes one item, and tells `scope` what it defines.
class PatternWriter {
 public:
  PatternWriter(const Evidence& evidence, const Habits& habits, Scope& scope, const Item& item)
      : evidence_(evidence),
        habits_(habits),
        scope_(scope),
        item_(item),
        dropped_(item.dropped),
        text_(habits.escaping()),
        is_changed_(item.is_reworded || !item.source) {}

  Wording write() && {
    const std::vector<Segment>& segments = item_.segments;
    if (item_.source && evidence_.pair.directive(*item_.source).literal) return literal_wording();
    for (auto segment = segments.begin(); segment != segments.end(); ++segment) {
      // A sigil goes with its variable, since another variable may hold the sigil too.
      const auto next = segment + 1;
      if (segment->kind == Segment::Kind::Literal && next != segments.end() && !next->starts_word && is_stale(*next) &&
          (next->variables.front().before == segment->text ||
           (next->variables.front().word.empty() && segment->text == "%"))) {
        rewrite_use(*next, segment->text);
        ++segment;
      } else {
        write_segment(*segment);
      }
    }
    if (is_changed_) wording_.pattern = text_.take();
    if (item_.source && item_.kind == evidence_.pair.directive(*item_.source).kind &&
        wording_.pattern == evidence_.pair.directive(*item_.source).text)
      wording_.pattern.reset();
    return std::move(wording_);
  }

 private:
  /// With {LITERAL}, there are no variables or regexes, and nothing to escape.
  [[nodiscard]] Wording literal_wording() const {
    std::string pattern;
    for (const Segment& segment : item_.segments) {
      if (segment.kind != Segment::Kind::Regex)
        pattern += segment.written.empty() ? segment.text : evidence_.pair.draft().as_saved(segment.written);
    }
    return {is_changed_ ? std::optional{pattern} : std::nullopt};
  }

  [[nodiscard]] bool is_stale(const Segment& segment) const {
    return segment.kind == Segment::Kind::Use &&
           !std::ranges::all_of(segment.variables, [&](const Variable& each) { return scope_.holds(each); });
  }

  void write_segment(const Segment& segment) {
    if (segment.kind == Segment::Kind::Output) return write_output(segment);
    if (segment.kind == Segment::Kind::Definition) return write_definition(segment);
    if (is_stale(segment)) return rewrite_use(segment, "");
    for (const Variable& variable : segment.variables) rely_on(scope_.find(variable.name));
    if (!segment.written.empty()) return copy(segment);
    segment.kind == Segment::Kind::Regex ? text_.add_regex(segment.text) : text_.add_text(segment.text);
  }

  void copy(const Segment& segment) {
    // Only blanks are saved in another way than they are parsed.
    const bool may_differ = semantics::contains(segment.written, " ");
    text_.add_written(may_differ ? evidence_.pair.draft().as_saved(segment.written) : segment.written);
  }

  void rely_on(const Holder* holder) {
    if (holder != nullptr && holder->is_new) wording_.needs.push_back(holder->item);
  }

  void write_definition(const Segment& segment) {
    const Variable& variable = segment.variables.front();
    const Holder* holder = scope_.find(variable.name);
    // The value is now mentioned earlier, and has been given this name there.
    if (holder != nullptr && holder->is_early && scope_.is_local(*holder) && holder->value == variable.value) {
      is_changed_ = true;
      return write_use(*holder);
    }
    scope_.define({.name = std::string{variable.name},
                   .value = variable.value.value_or(""),
                   .referent = referent_of(evidence_, item_, variable),
                   .style = style_of(variable),
                   .is_new = !item_.stays});
    wording_.captures.push_back(segment.text);
    const CaptureStyle style = style_of(variable);
    if (variable.word.empty() || regex_for(style) == style.regex) return copy(segment);
    is_changed_ = true;
    text_.add_variable(variable.name, regex_for(style));
  }

  [[nodiscard]] std::string regex_for(const CaptureStyle& style) const {
    if (!item_.needs_tight_captures) return style.regex;
    return boost::replace_all_copy(boost::replace_all_copy(style.regex, ".*", tight_regex), ".+", tight_regex);
  }

  void write_use(const Holder& holder) {
    text_.add_variable((holder.style.regex.empty() ? "#" : "") + holder.name, "");
    rely_on(&holder);
  }

  /// The variable of a use no longer has the value that the line has there.
  void rewrite_use(const Segment& segment, const std::string& sigil) {
    is_changed_ = true;
    for (const Variable& each : segment.variables) wording_.follows.push_back(each.directive);
    const Variable& variable = segment.variables.front();
    wording_.lacks_value = wording_.lacks_value || (!variable.value && item_.kind == Kind::Not);
    const std::string word = sigil + segment.text;
    if (word.empty()) return;
    const Referent referent = referent_of(evidence_, item_, word, segment.at);
    if (const Holder* holder = scope_.holder_of(referent); holder != nullptr) return write_held(*holder, false);
    // A regex for a register is as strict where the value is used as it was in the definition.
    const bool is_strict = variable.piece->regex != nullptr && !variable.piece->regex->alphabet[' '] &&
                           !habits_.kind_of(word, item_.section) && variable.word == word && !as_number(word);
    if (is_strict && item_.kind != Kind::Not)
      return define(std::string{variable.name}, referent, style_of(variable), false);
    write_output({.kind = Segment::Kind::Output, .text = word, .replaces = Segment::Replaces::Use});
  }

  void write_output(const Segment& segment) {
    const semantics::Source& test = evidence_.pair.draft().saved();
    Offset done;
    const auto write_up_to = [&](Offset end) {
      Segment piece = segment;
      piece.text = slice(segment.text, Span{done, end});
      if (segment.at != Offset{}) piece.at = segment.at + done.value();
      write_words(piece);
    };
    for (const MachineText& each : find_machine_text(segment.text, test.name(), test.text())) {
      write_up_to(each.span.begin);
      text_.add_regex(each.regex);
      done = each.span.end;
    }
    write_up_to(Offset{segment.text.size()});
  }

  void write_words(const Segment& segment) {
    const std::string_view text = segment.text;
    std::size_t copied = 0;
    for (const Span token : oracle::tokens_of(text)) {
      const Offset at = segment.at + token.begin.value();
      const std::string_view word = slice(text, token);
      if (!outputs::has_word_byte(word)) continue;
      const std::string name = segment.at != Offset{} && habits_.is_llvm_ir() ? evidence_.reading().name_at(at) : "";
      const bool is_label = name.size() > word.size() && name.size() <= token.end.value() + 1 && name.starts_with('%');
      // The dot of `.exit:` is part of the label.
      const std::size_t begin = token.end.value() - (is_label ? name.size() - 1 : word.size());
      const Mention mention{referent_of(evidence_, item_, is_label ? name : std::string{word}, at), is_label,
                            segment.replaces, segment.old_word};
      if (!may_be_variable(mention)) continue;
      text_.add_text(text.substr(copied, begin - copied));
      copied = write_mention(mention) ? token.end.value() : begin;
    }
    text_.add_text(text.substr(copied));
  }

  struct Mention : Referent {
    bool is_label;  ///< The output has the word without its `%`.
    Segment::Replaces replaces;
    std::string_view old_word;
  };

  [[nodiscard]] bool may_be_variable(const Mention& mention) const {
    return habits_.kind_of(mention.word, item_.section) || scope_.holder_of(mention) != nullptr ||
           habits_.style_of_register(mention.word) || is_address(mention.word) || is_unnamed_global(mention.word) ||
           (!dropped_.empty() && std::ranges::any_of(mention.word, semantics::is_digit));
  }

  [[nodiscard]] bool is_unnamed_global(std::string_view word) const {
    return evidence_.is_generated[item_.section] && word.starts_with('@') && outputs::is_numbered(word);
  }

  /// Returns false if the word is to be written as it is.
  bool write_mention(const Mention& mention) {
    const std::string& word = mention.word;
    const std::optional<NameKind> kind = habits_.kind_of(word, item_.section);
    const auto fits = [&](const CaptureStyle& style) { return !mention.is_label || style.before == "%"; };
    if (item_.kind == Kind::Label) {
      if (!habits_.captures(word, item_.section)) return false;
      text_.add_text(word.substr(0, 1));
      text_.add_regex(tight_regex);
      return true;
    }
    if (adjust_number(word)) return true;
    if (is_address(word) && !is_address(mention.old_word)) {
      text_.add_text("0x");
      text_.add_regex("[0-9a-f]+");
      return true;
    }
    const Holder* holder = scope_.holder_of(mention);
    if (holder != nullptr && fits(holder->style)) {
      // A type or a number may be equal to a variable by chance.
      const bool is_meant = kind || word.front() == '@' ||
                            (!as_number(word) && (!item_.source || mention.replaces == Segment::Replaces::Use));
      if (is_meant) write_held(*holder, mention.is_label);
      return is_meant;
    }
    if (item_.kind == Kind::Not) return false;
    if (is_unnamed_global(word)) {
      define(scope_.unused("GLOB" + word.substr(1)), mention, {"@", "[0-9]+"}, false);
      return true;
    }
    if (!kind) return write_register(mention);
    const Variable* known = scope_.variable_for(mention);
    const bool may_capture = is_strict_enough(mention);
    if (known != nullptr && may_capture && fits(style_of(*known))) {
      define(std::string{known->name}, mention, style_of(*known), mention.is_label);
      wording_.follows.push_back(known->directive);
      return true;
    }
    const bool may_stay_open = !mention.is_label && !item_.needed_definitions.contains(mention.origin);
    if (!mention.is_label && reuse_dropped_word(mention, may_stay_open)) return true;
    if (const auto open = habits_.wildcard_for(word, item_, mention.replaces); open && may_stay_open) {
      text_.add_text(open->before);
      text_.add_regex(open->regex);
      return true;
    }
    if (!habits_.captures(word, item_.section) || !may_capture) return false;
    if (const CaptureStyle style = habits_.style_for(word, item_.section); fits(style) && holder == nullptr) {
      // An alias is defined outside the function that uses it, where a label would clear its variable.
      const bool is_global = kind == NameKind::Alias && evidence_.pair.file().options.enable_var_scope;
      define(scope_.unused((is_global ? "$" : "") + habits_.name_for(word, mention.origin, item_.section)), mention,
             style, mention.is_label);
      return true;
    }
    if (!outputs::is_numbered(word) || habits_.spells_numbered_labels()) return false;
    text_.add_regex("[0-9]+");
    return true;
  }

  /// A register stays free where the old check left it free, and on a new line if the file leaves such registers free.
  bool write_register(const Mention& mention) {
    const std::string& word = mention.word;
    const std::string_view bank = outputs::register_bank(word);
    const auto old = std::ranges::find_if(dropped_, [](const Word& each) {
      return each.size() == 1 && each.front().kind == Segment::Kind::Definition &&
             each.front().piece->text.ends_with("[0-9]+");
    });
    if (!bank.empty() && old != dropped_.end() && !old->front().variables.front().value) {
      define(std::string{old->front().variables.front().name}, mention, {"", semantics::escape_regex(bank) + "[0-9]+"},
             false);
      dropped_.erase(old);
      return true;
    }
    const std::optional<RegisterStyle> habit = item_.source ? std::nullopt : habits_.style_of_register(word);
    if (!habit) return false;
    if (habit->captures) {
      define(scope_.unused(variable_name(word, habits_.escaping())), mention, habit->style, false);
    } else {
      text_.add_text(habit->style.before);
      text_.add_regex(habit->style.regex);
    }
    return true;
  }

  /// A new capture matches any name. In a hand-written test it goes only where the value is defined, or where a later
  /// check will hold the value to account.
  [[nodiscard]] bool is_strict_enough(const Mention& mention) const {
    if (evidence_.is_generated[item_.section] || scope_.is_defined_later(mention)) return true;
    const std::optional<NameKind> kind = habits_.kind_of(mention.word, item_.section);
    if (kind != NameKind::Value && mention.replaces == Segment::Replaces::Nothing) return true;
    return evidence_.input().line_of(mention.origin) >= evidence_.input().line_of(item_.place.value_or(Span{}).begin);
  }

  void write_held(const Holder& holder, bool is_label) {
    if (!is_label) text_.add_text(holder.style.before);
    write_use(holder);
  }

  void define(const std::string& name, const Referent& referent, const CaptureStyle& style, bool is_label) {
    const std::string value = referent.word.substr(style.before.size());
    if (!is_label) text_.add_text(style.before);
    style.regex.empty() ? text_.add_written("[[#" + name + ":]]") : text_.add_variable(name, regex_for(style));
    wording_.captures.push_back(value);
    scope_.define({name, value, referent, style, true, true});
  }

  /// Words that change places on a line are seen as dropped and added, so `{{%.*}}` may find its name again.
  bool reuse_dropped_word(const Referent& referent, bool may_stay_open) {
    const std::string& name = referent.word;
    const auto stands_for_it = [&](const Word& word) {
      const Segment& last = word.back();
      const std::string_view before = word.size() == 2 ? std::string_view{word.front().text} : "";
      const bool is_free = (last.kind == Segment::Kind::Regex && may_stay_open) ||
                           (last.kind == Segment::Kind::Definition && !last.variables.front().value);
      return word.size() <= 2 && is_free && last.piece->regex != nullptr && last.piece->expression == nullptr &&
             name.starts_with(before) && (!before.empty() || last.piece->text.starts_with(name.front())) &&
             std::ranges::all_of(
                 name, [&](char c) { return c == name.front() || last.piece->regex->alphabet[semantics::byte_of(c)]; });
    };
    const auto found = std::ranges::find_if(dropped_, stands_for_it);
    if (found == dropped_.end()) return false;
    const Segment& last = found->back();
    if (last.kind == Segment::Kind::Definition) {
      define(std::string{last.variables.front().name}, referent,
             {found->size() == 2 ? found->front().text : "", std::string{last.piece->text}}, false);
    } else {
      for (const Segment& segment : *found) copy(segment);
    }
    dropped_.erase(found);
    return true;
  }

  /// If `[[@LINE+1]]` or `%[[#N+1]]` stood for the number before, only its constant changes.
  bool adjust_number(std::string_view word) {
    for (auto old = dropped_.begin(); old != dropped_.end(); ++old) {
      const Segment& use = old->back();
      const std::string_view before = old->size() == 2 ? std::string_view{old->front().text} : "";
      if (use.kind != Segment::Kind::Use || use.piece->expression == nullptr || old->size() > 2 || is_stale(use) ||
          !word.starts_with(before))
        continue;
      const std::string_view written = use.written.substr(0, use.written.size() - 2);
      const std::string_view head = semantics::trim_right(written.substr(0, written.find_first_of("+-")));
      std::string constant{written.substr(head.size())};
      std::erase_if(constant, [](char c) { return c == ' ' || c == '+'; });
      const auto offset = as_number(constant.empty() ? "0" : constant);
      const auto was = as_number(use.text);
      const auto is = as_number(word.substr(before.size()));
      if (!offset || !was || !is || head.find_first_of("%(") != semantics::npos) continue;
      const long long sum = *offset + *is - *was;
      text_.add_text(before);
      text_.add_written(sum == 0 ? fmt::format("{}]]", head) : fmt::format("{}{:+}]]", head, sum));
      dropped_.erase(old);
      return true;
    }
    return false;
  }

  const Evidence& evidence_;
  const Habits& habits_;
  Scope& scope_;
  const Item& item_;
  std::vector<Word> dropped_;
  PatternText text_;
  bool is_changed_;
  Wording wording_;
};

}  // namespace

std::vector<Wording> write_patterns(const Evidence& evidence, const Habits& habits, const Items& items) {
  Scope scope{evidence, items};
  std::vector<Wording> wordings(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (items[index].is_deleted) continue;
    scope.enter(index);
    wordings[index] = PatternWriter{evidence, habits, scope, items[index]}.write();
  }
  return wordings;
}

}  // namespace checks::accept
