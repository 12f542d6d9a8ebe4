#include "os/terminal.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "os/files.hpp"
#include "os/process.hpp"

namespace os {

std::optional<char> read_key(const std::function<bool()>& should_stop) {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return std::nullopt;
  termios raw = usual;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  constexpr int milliseconds_between_checks = 100;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  bool is_ready = false;
  while (!is_ready && !should_stop()) is_ready = poll(&input, 1, milliseconds_between_checks) > 0;
  // An arrow key arrives as several bytes at once, whose last would be taken for a letter. So all are read.
  std::array<char, 8> bytes{};
  bool has_key = is_ready && read(STDIN_FILENO, bytes.data(), 1) == 1;
  if (has_key && bytes[0] == '\033' && poll(&input, 1, 0) > 0)
    has_key = read(STDIN_FILENO, &bytes[1], bytes.size() - 1) > 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  return has_key ? std::optional{bytes[0]} : std::nullopt;
}

bool edit_file(const std::string& path, std::size_t line) {
  std::array<char, PATH_MAX> terminal{};
  require(ttyname_r(STDIN_FILENO, terminal.data(), terminal.size()) == 0);
  // The variable may hold flags, so the shell splits it. Only some editors take `+LINE`.
  constexpr const char* script = R"(editor=${VISUAL:-${EDITOR:-vi}}
exec <"$3" >"$3"
program=${editor%% -*}
case ${program##*/} in vi | vim | nvim | nano | emacs) set -- "+$2" "$1" ;; *) set -- "$1" ;; esac
eval "exec $editor \"\$@\"")";
  return run({.words = {"/bin/sh", "-c", script, "sh", path, std::to_string(line), terminal.data()},
              .listen = Listen::ToNothing})
             .status == 0;
}

}  // namespace os
