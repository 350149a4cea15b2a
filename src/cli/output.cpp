#include "cli/output.hpp"

#include "platform/interrupt_guard.hpp"

namespace gentity::cli {

void write_result(std::string_view text, const std::optional<std::string>& out) {
  const InterruptGuard interruption;
  OutputSink output(out.value_or("-"));
  output.write(text);
  output.commit();
}

}  // namespace gentity::cli
