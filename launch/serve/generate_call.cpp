#include "launch/serve/generate_call.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "base/io/json_input.h"
#include "text/datasets/graph_rows.h"

namespace kgtrain {
namespace {

// Takes each setting out of a call's object, so that what is left is unknown.
class CallSettings {
 public:
  explicit CallSettings(nlohmann::json& call) : call_(call) {}

  template <class Member>
  void whole(const char* key, Member& member, std::int64_t most) {
    take<std::int64_t>(
        key, member, fmt::format("a whole number from 0 to {}", most), [&](const nlohmann::json& value) {
          return value.is_number_unsigned() && value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most);
        });
  }

  void number(const char* key, std::optional<double>& member, double least, double most) {
    take<double>(
        key, member, fmt::format("a number from {} to {}", least, most),
        [&](const nlohmann::json& value) { return value.is_number() && value >= least && value <= most; });
  }

  void flag(const char* key, bool& member) {
    take<bool>(key, member, "true or false", &nlohmann::json::is_boolean);
  }
  void text(const char* key, std::string& member) {
    take<std::string>(key, member, "a string", &nlohmann::json::is_string);
  }

  void require_no_others() const {
    if (call_.empty()) return;
    throw InputError({.cause = fmt::format("there is no setting '{}'", call_.begin().key()),
                      .remedy = fmt::format("give `inputs`, and any of {}", fmt::join(keys_, ", "))});
  }

 private:
  template <class Value, class Member, class Test>
  void take(const char* key, Member& member, const std::string& expected, Test is_valid) {
    keys_.push_back(key);
    if (!call_.contains(key)) return;
    if (!std::invoke(is_valid, call_[key]))
      throw InputError(
          {.cause = fmt::format("`{}` must be {}", key, expected), .remedy = "change it, or leave it out"});
    member = call_[key].get<Value>();
    call_.erase(key);
  }

  nlohmann::json& call_;
  std::vector<const char*> keys_;
};

GenerationRequest read_search(nlohmann::json call, GenerationRequest request, const ServeLimits& limits) {
  request.name_of = [](const std::string& member) { return "`" + member + "`"; };
  CallSettings settings(call);
  settings.whole("beams", request.beams, limits.beams);
  settings.whole("n_best", request.n_best, limits.beams);
  settings.whole("max_tokens", request.max_tokens, limits.tokens);
  settings.whole("no_repeat_ngram", request.no_repeat_ngram, limits.tokens);
  settings.whole("seed", request.seed, std::numeric_limits<std::int64_t>::max());
  settings.number("length_penalty", request.length_penalty, -10, 10);
  settings.number("temperature", request.temperature, 0, 100);
  settings.number("top_p", request.top_p, 0, 1);
  settings.text("order", request.order);
  settings.flag("constrained", request.constrained);
  settings.flag("prefer_coverage", request.prefer_coverage);
  settings.require_no_others();
  return request;
}

}  // namespace

GenerateCall read_generate_call(std::string_view body, const Generator& generator,
                                const GenerationRequest& defaults, const ServeLimits& limits) {
  nlohmann::json json = parse_json_object(body, {"the body", 1});
  const nlohmann::json inputs = std::move(json["inputs"]);
  json.erase("inputs");
  const bool takes_triples = generator.manifest().input == StageManifest::Input::kTriples;
  if (!inputs.is_array() || inputs.empty()) {
    throw InputError({.cause = "the body has no list of `inputs`",
                      .remedy = fmt::format(R"(send {{"inputs": ["{}"]}})",
                                            takes_triples ? "A | city | B" : "dog ball catch")});
  }
  if (std::ssize(inputs) > limits.inputs) {
    throw TooManyInputs(
        {.cause = fmt::format("there are {} inputs, and the limit is {}", inputs.size(), limits.inputs),
         .remedy = "send them in several requests"});
  }
  GenerateCall call{.request = read_search(json, defaults, limits), .settings = json.dump()};
  checked_search(call.request, generator.manifest(), generator.architecture());
  for (const nlohmann::json& input : inputs) {
    const Location where{fmt::format("inputs[{}]", call.size())};
    try {
      if (takes_triples) {
        call.graphs.push_back({.triples = triples_in(input, where), .origin = where});
      } else {
        call.sets.push_back(parse_concept_set(input, where));
      }
    } catch (const BadLine& problem) {
      throw InputError({where, problem.what()});
    }
  }
  require_at_most(kMaxTriplesInGraph, call.graphs);
  return call;
}

}  // namespace kgtrain
