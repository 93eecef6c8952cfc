#include "launch/serve/serve_command.h"

#include "base/environment.h"
#include "base/io/text_input.h"
#include "base/log.h"
#include "launch/serve/batcher.h"
#include "launch/serve/service.h"
#include "launch/serve/web_server.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// Not a flag, since every user of a host can read those.
std::string read_token(const std::filesystem::path& file) {
  if (file.empty()) return environment_value("KGTRAIN_TOKEN");
  const std::string text = read_text(file);
  if (split_words(text).size() != 1)
    throw InputError({{file}, "a token is one word", "write one there, such as from `openssl rand -hex 16`"});
  return std::string(trimmed(text));
}

}  // namespace

void serve_command(Group& world, const ServeOptions& options) {
  if (world.size() > 1)
    throw InputError(
        {.cause = "a server is one process", .remedy = "start it without mpirun, one for each GPU"});
  const GenerationRequest defaults = options.generator.checked_request();
  const std::string token = read_token(options.token_file);
  if (token.empty() && !is_loopback(options.address)) {
    throw InputError(
        {.cause = "listening on " + options.address + ", which is no loopback address, needs a token",
         .remedy = "set KGTRAIN_TOKEN, or give --token-file"});
  }
  WebServer server(options.address, options.port, options.limits);
  const std::unique_ptr<Generator> generator = options.generator.load(world);
  Batcher batcher(*generator, options.limits.queued_inputs);
  Service service(*generator, defaults, options.limits, token, batcher);
  const std::jthread listening = server.start(service, [&] { batcher.close(); });
  log_info("listening on " + server.url());
  batcher.run();
  log_info("stopped");
}

}  // namespace kgtrain
