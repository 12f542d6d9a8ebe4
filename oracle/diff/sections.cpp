#include "oracle/diff/sections.hpp"

#include <algorithm>
#include <set>

#include "oracle/diff/chain.hpp"

namespace oracle::diff {
namespace {

using outputs::FunctionExtent;

/// A row that may start a section.
struct Heading {
  RowId row;
  std::string name;  ///< Of the function that it seems to be about, or empty.
  std::optional<Span> placed;
  bool block_fails = false;  ///< The solver has not placed it, or some row before the next heading.
  bool is_ordinary =
      false;  ///< It matches something other than a mention of a function, so it is not one that is gone.
};

/// A place for a heading.
struct Site {
  std::size_t heading = 0;
  Offset begin;
  const FunctionExtent* function = nullptr;
};

class Outliner {
 public:
  Outliner(Pairer& pairer, const solver::Placements& placements)
      : pairer_(pairer), input_(pairer.input), functions_(pairer.functions) {
    for (const FunctionExtent& function : functions_.all()) by_name_[function.name].push_back(&function);
    find_headings(placements);
  }

  Outline outline() && {
    for (std::size_t index = 0; index < headings_.size(); ++index) propose_sites(index);
    for (const std::size_t link : longest_chain(links_)) choose(sites_[link]);
    for (std::size_t index = 0; index < headings_.size(); ++index) {
      if (!chosen_.contains(index)) look_further(index);
    }
    cut_sections();
    return std::move(outline_);
  }

 private:
  void find_headings(const solver::Placements& placements) {
    for (const RowId id : pairer_.rows.ids()) {
      const Row& row = pairer_.rows[id];
      const semantics::Directive& directive = pairer_.directive_of(id);
      const std::optional<Match>& match = placements[row.steps.front()];
      if (row.kind == Kind::Label || (row.kind == Kind::Plain && directive.count == 1)) {
        using Form = outputs::Heading::Form;
        const outputs::Heading heading = outputs::heading_in(directive.text).value_or(outputs::Heading{Form::Word});
        const std::string name = row.kind == Kind::Label || heading.form <= Form::Label ? heading.name : "";
        const bool is_lost_definition = !match && !name.empty() && heading.form == Form::Keyword;
        if (row.kind == Kind::Label || !named(name).empty() || is_lost_definition)
          headings_.push_back({id, name, match ? std::optional{match->span} : std::nullopt});
      }
      const bool fails = std::ranges::any_of(row.steps, [&](StepId step) { return !placements[step]; });
      if (fails) (headings_.empty() ? start_fails_ : headings_.back().block_fails) = true;
    }
  }

  /// The output of `-split-input-file` may have several functions of one name.
  [[nodiscard]] std::span<const FunctionExtent* const> named(std::string_view name) const {
    auto found = by_name_.find(name);
    if (found == by_name_.end() && !name.empty()) found = by_name_.find("_" + std::string{name});
    return found == by_name_.end() ? std::span<const FunctionExtent* const>{} : found->second;
  }

  void propose_sites(std::size_t index) {
    const Heading& heading = headings_[index];
    const std::span<const FunctionExtent* const> functions = named(heading.name);
    const bool is_near_failure = heading.block_fails || (index == 0 ? start_fails_ : headings_[index - 1].block_fails);
    is_under_function_ = is_under_function_ || !functions.empty();
    const std::optional<Line> own = pairer_.own_line(heading.row);
    if (own && is_near_failure && functions.size() != 1) {
      const Span line = input_.span_of(*own);
      headings_[index].is_ordinary = true;
      propose(index, {pairer_.find_start(heading.row, line).value_or(line.begin), line.end});
    } else if (heading.placed && !is_near_failure) {
      const FunctionExtent* function = functions_.introduced_by(*heading.placed);
      add_site({index, heading.placed->begin, function});
    } else if (!functions.empty()) {
      for (const FunctionExtent* function : functions) propose_function(index, *function);
    } else if (heading.placed) {
      propose(index, *heading.placed);
    } else {
      propose_each_match(index);
    }
  }

  void propose_function(std::size_t index, const FunctionExtent& function) {
    const std::optional<Span>& placed = headings_[index].placed;
    const bool is_there = placed && functions_.introduced_by(*placed) == &function;
    const auto start = is_there ? placed->begin : pairer_.find_start(headings_[index].row, function.signature);
    add_site({index, start.value_or(function.signature.begin), &function});
  }

  void propose_each_match(std::size_t index) {
    constexpr std::size_t most_sites = 100;
    Span rest = semantics::whole(input_.text());
    for (std::size_t count = 0; count < most_sites && rest.begin < rest.end; ++count) {
      const auto start = pairer_.find_start(headings_[index].row, rest);
      if (!start) break;
      const Span line = input_.span_of(input_.line_of(*start));
      propose(index, {*start, line.end});
      rest.begin = line.end + 1;
    }
  }

  /// Beside a failure, a label that matches inside a body, as `vector.body:` does, is left to the alignment of its
  /// function. As a heading, it could pull the rest of its checks into the next function.
  void propose(std::size_t index, Span match) {
    const FunctionExtent* function = functions_.introduced_by(match);
    Heading& heading = headings_[index];
    const std::string_view line = input_.text_of(input_.line_of(match.begin));
    const bool is_in_body = function == nullptr && functions_.holding(match.begin) != nullptr;
    const bool is_mention =
        is_in_body ? !semantics::trim_left(line).starts_with(heading.name) && !line.ends_with('{')
                   : function == nullptr && functions_.format().lists_values && !functions_.format().heading_in(line);
    if (is_symbol(heading) && is_mention) return;
    heading.is_ordinary = true;
    if (is_in_body && is_under_function_) return;
    is_under_function_ = is_under_function_ || function != nullptr;
    add_site({index, match.begin, function});
  }

  void add_site(const Site& site) {
    sites_.push_back(site);
    links_.push_back({headings_[site.heading].row, site.begin.value()});
  }

  void choose(const Site& site) {
    chosen_[site.heading] = site;
    starts_.insert(site.begin);
    if (site.function != nullptr) taken_.insert(site.function);
  }

  /// Whether the heading is about a function of the sort that the output has, whether or not this one is there.
  [[nodiscard]] bool is_symbol(const Heading& heading) const {
    return !heading.name.empty() && !functions_.all().empty() &&
           functions_.format().heading_in(outputs::with_holes(pairer_.directive_of(heading.row).text));
  }

  /// For a heading that has no place in order: its function has moved, or is gone.
  void look_further(std::size_t index) {
    const Heading& heading = headings_[index];
    const auto own = std::ranges::equal_range(sites_, index, {}, &Site::heading);
    if (own.size() == 1 && !taken_.contains(own.front().function) && !starts_.contains(own.front().begin)) {
      choose(own.front());
      moved_.insert(index);
    } else if (is_symbol(heading) && named(heading.name).empty() && !heading.is_ordinary) {
      outline_.gone.push_back({heading.row, end_of_function(index), heading.name});
    }
  }

  [[nodiscard]] RowId end_of_function(std::size_t index) const {
    for (++index; index < headings_.size(); ++index) {
      if (chosen_.contains(index) || is_symbol(headings_[index])) return headings_[index].row;
    }
    return pairer_.rows.end_id();
  }

  void cut_sections() {
    const Offset input_end = pairer_.workspace.input_end();
    std::vector<Span> moved_text;
    moved_text.reserve(moved_.size());
    for (const std::size_t index : moved_) moved_text.push_back(extent_of_moved(chosen_.at(index)));
    const auto end_in_order = [&](auto after) {
      while (after != chosen_.end() && moved_.contains(after->first)) ++after;
      return after == chosen_.end() ? input_end : after->second.begin;
    };
    const auto first_row = [&](auto site) {
      return site == chosen_.end() ? pairer_.rows.end_id() : headings_[site->first].row;
    };

    Section& start = outline_.sections.emplace_back(Section{.end = first_row(chosen_.begin()), .lines = {Span{}}});
    add_lines(start, {Offset{}, end_in_order(chosen_.begin())}, moved_text);
    for (auto site = chosen_.begin(); site != chosen_.end(); ++site) {
      Section& section = outline_.sections.emplace_back(
          Section{first_row(site), first_row(std::next(site)), true, {}, {}, site->second.function, std::nullopt});
      const Offset end = end_in_order(std::next(site));
      if (!moved_.contains(site->first)) {
        add_lines(section, {site->second.begin, end}, moved_text);
        continue;
      }
      const Span extent = extent_of_moved(site->second);
      add_lines(section, {site->second.begin, extent.end}, {});
      section.moved = {input_.line_of(extent.end), end == input_end ? input_.last_line() : input_.line_of(end) - 1};
      if (std::next(site) != chosen_.end() || section.function == nullptr) continue;
      // The last checks of a file also cover what follows the last function, such as metadata.
      section.moved->second = input_.line_of(functions_.all().back().text.end);
      add_lines(section, {std::min(functions_.all().back().text.end + 1, input_end), input_end}, {});
    }
  }

  [[nodiscard]] Span extent_of_moved(const Site& site) const {
    const auto next = starts_.upper_bound(site.begin);
    const Line last = next == starts_.end() ? input_.last_line() : input_.line_of(*next) - 1;
    const Offset end = std::max(site.begin, input_.span_of(std::max(last, Line{1})).end);
    return {input_.span_of(input_.line_of(site.begin)).begin,
            site.function != nullptr ? std::min(site.function->text.end, end) : end};
  }

  void add_lines(Section& section, Span text, const std::vector<Span>& left_out) const {
    section.text_end = text.end;
    for (const Line number : ids_between(input_.line_of(text.begin), input_.line_of(text.end) + 1)) {
      const Span line = input_.span_of(number);
      const Span part{std::max(line.begin, text.begin), std::min(line.end, text.end)};
      const bool is_left_out = std::ranges::any_of(left_out, [&](Span other) { return other.contains(part); });
      if (section.lines.empty() || (!is_left_out && (!part.empty() || line.empty()))) section.lines.push_back(part);
    }
  }

  Pairer& pairer_;
  const semantics::Source& input_;
  const outputs::FunctionMap& functions_;
  std::map<std::string_view, std::vector<const FunctionExtent*>> by_name_;
  std::vector<Heading> headings_;
  bool start_fails_ = false;  ///< The solver has not placed some row before the first heading.
  bool is_under_function_ = false;
  std::vector<Site> sites_;
  std::vector<Link> links_;             ///< One for each site.
  std::map<std::size_t, Site> chosen_;  ///< By heading.
  std::set<std::size_t> moved_;
  std::set<Offset> starts_;
  std::set<const FunctionExtent*> taken_;
  Outline outline_;
};

}  // namespace

const GoneFunction* Outline::gone_function_of(RowId row) const {
  const auto found = std::ranges::upper_bound(gone, row, {}, &GoneFunction::end);
  return found != gone.end() && found->first <= row ? &*found : nullptr;
}

Outline outline_of(Pairer& pairer, const solver::Placements& placements) {
  return Outliner{pairer, placements}.outline();
}

}  // namespace oracle::diff
