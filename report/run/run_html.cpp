// One file that can be passed around: the index as plain HTML, and each failing call's data for the viewer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/erase.hpp>
#include <ranges>

#include "report/findings/findings.hpp"
#include "report/page.hpp"
#include "report/page/frame.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

constexpr std::size_t most_viewer_bytes = 20U << 20U;

std::string shown(std::string_view bytes) { return escaped(semantics::printable(bytes)); }

std::string badge(const ReportedFailure& failure) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", failure.is_pitfall() ? "warn" : "bad", label_of(failure));
}

class RunPage {
 public:
  explicit RunPage(const RunReport& report) : report_(report), views_(report.failures.size()) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < views_.size(); ++index) {
      for (const ExplainedCall& call : report.failures[index].calls) {
        if (call.viewer_data.empty() || data_.size() + call.viewer_data.size() > most_viewer_bytes) continue;
        views_[index].push_back(++count);
        data_ += fmt::format(R"(<script type="application/json" class="view" data-name="{}">{}</script>)"
                             "\n",
                             shown(report.failures[index].name), call.viewer_data);
      }
    }
  }

  [[nodiscard]] std::string html() const {
    const std::string counts = count_line(report_.results);
    std::string html = fmt::format("{}<div id=\"index\">\n<h1 class=\"{}\">{}</h1>\n", start_page(counts),
                                   report_.results.status == 0 ? "good" : "bad", escaped(counts));
    using Kind = suite::Cause::Kind;
    html += suspects() + causes(Kind::Crash) + causes(Kind::Shared) + causes(Kind::Error) + causes(Kind::Own) + table();
    for (const std::string& note : report_.notes) html += "<p class=\"prose\">" + shown(note) + "</p>\n";
    for (std::size_t index = 0; index < views_.size(); ++index) html += section(index);
    if (report_.audit) html += "<h2>Findings</h2>\n" + html_of_findings(*report_.audit);
    return fmt::format("{}</div>\n{}{}{}{}", html, page::viewer_markup, data_, script_element(page::viewer_script),
                       script_element(page::run_script));
  }

 private:
  /// To the test's failing check, or if it has none to show, to its section.
  [[nodiscard]] std::string link_to(std::size_t index) const {
    return fmt::format(R"(<a href="#{}-{}">{}</a>)", views_[index].empty() ? "failure" : "view",
                       views_[index].empty() ? index + 1 : views_[index].front(), shown(report_.failures[index].name));
  }

  [[nodiscard]] std::string preformatted(std::string text) const {
    if (report_.working_folder != "/") boost::erase_all(text, semantics::printable(report_.working_folder) + "/");
    return "<pre>" + coloured_html(text) + "</pre>\n";
  }

  [[nodiscard]] std::string links_to(const std::vector<std::size_t>& tests) const {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> links;
    std::ranges::transform(tests, std::back_inserter(links), [&](std::size_t index) { return link_to(index); });
    std::string html = fmt::format("<p>{}</p>\n", fmt::join(links | std::views::take(most_named), ", "));
    if (links.size() <= most_named) return html;
    return fmt::format("{}<details><summary>and {} more</summary>{}</details>\n", html, links.size() - most_named,
                       fmt::join(links | std::views::drop(most_named), ", "));
  }

  [[nodiscard]] std::string causes(suite::Cause::Kind kind) const {
    constexpr std::size_t most_examples = 3;
    std::string html;
    for (const suite::Cause& cause : report_.causes.all) {
      if (cause.kind != kind) continue;
      std::string example =
          cause.parts.empty() ? printable_lines(report_.failures[cause.tests.front()].failure.output) : "";
      for (const suite::Cause::Part& part : cause.parts | std::views::take(most_examples))
        example += render_example(*part.example, {.coloured = true}, 0);
      html += fmt::format("<section class=\"cause\"><h3 class=\"prose\">{}. {}: {}</h3>\n{}{}{}</section>\n",
                          cause.number, wording::counted(cause.tests.size(), "test"), escaped(describe(cause)),
                          example.empty() ? "" : preformatted(example),
                          kind == suite::Cause::Kind::Shared ? "<p>" + describe_worth(cause) + "</p>\n" : "",
                          links_to(cause.tests));
    }
    return html.empty() ? "" : fmt::format("<h2>{}</h2>\n{}", heading_of(kind), html);
  }

  [[nodiscard]] std::string suspects() const {
    std::string html = report_.causes.suspects.empty() ? "" : "<h2>Suspects</h2>\n";
    for (const suite::Suspect& suspect : report_.causes.suspects)
      html +=
          fmt::format("<section class=\"cause\"><h3 class=\"prose\">{}. {}</h3>\n{}{}</section>\n", suspect.cause,
                      escaped(describe(suspect)), preformatted(render_example(*suspect.change, {.coloured = true}, 0)),
                      links_to({suspect.test}));
    return html;
  }

  [[nodiscard]] std::string table() const {
    if (views_.empty()) return {};
    std::string html = "<h2>Failures</h2>\n<table id=\"failures\">\n";
    for (std::size_t index = 0; index < views_.size(); ++index) {
      const ReportedFailure& each = report_.failures[index];
      html += fmt::format("<tr><td>{}<td>{}<td class=\"prose\">{}\n", badge(each), link_to(index),
                          each.failure.reason == suite::Reason::FileCheck ? "" : shown(each.message));
    }
    return html + "</table>\n";
  }

  [[nodiscard]] std::string section(std::size_t index) const {
    const ReportedFailure& failure = report_.failures[index];
    std::string html = fmt::format("<section class=\"failure\" id=\"failure-{}\"><h2>{} {}</h2>\n", index + 1,
                                   badge(failure), shown(failure.name));
    for (const std::size_t view : views_[index])
      html += fmt::format("<p><a href=\"#view-{}\">See the checks beside the input</a></p>\n", view);
    if (views_[index].empty() && !failure.calls.empty() && !failure.calls.front().viewer_data.empty())
      html += "<p>To see the checks beside the input, add --format=html to the explain command.</p>\n";
    return html + preformatted(failure_details(failure, {.coloured = true})) + "</section>\n";
  }

  const RunReport& report_;
  std::vector<std::vector<std::size_t>> views_;  ///< For each failure, the numbers of its calls in `data_`, from 1.
  std::string data_;
};

}  // namespace

std::string render_html(const RunReport& report) { return RunPage{report}.html(); }

}  // namespace report
