#include "trainer/seq2seq/selection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inference/generation_request.h"
#include "inference/one_line.h"
#include "inference/scoring/bert_score.h"
#include "inference/search/search_memory.h"
#include "text/metrics/commongen_metrics.h"
#include "text/metrics/hypotheses.h"
#include "text/metrics/text_metrics.h"
#include "text/unicode.h"

namespace kgtrain {

std::optional<Selection> Selection::read(const ConfigSection& config, StageManifest::Input input) {
  Selection selection;
  selection.input_ = input;
  const std::string metric = selection.metric_ =
      lower_case(config.optional_text("select_by").value_or("loss"));
  selection.most_inputs_ = config.optional_integer("select_on", {.min = 1});
  if (metric == "loss") {
    if (selection.most_inputs_)
      config.reject("select_on", "the loss is over all of dev", "set select_by to a metric");
    return std::nullopt;
  }
  const std::vector<std::string> known =
      input == StageManifest::Input::kConcepts ? commongen_metric_names() : webnlg_metric_names();
  if (std::ranges::count(known, metric) == 0) {
    config.reject("select_by", fmt::format("this task has no metric '{}'", metric),
                  fmt::format("use loss or one of {}", fmt::join(known, ", ")));
  }
  const auto needed = [&](const char* key, const char* what) {
    const std::optional<std::string> value = config.optional_text(key);
    if (!value)
      config.reject("select_by", fmt::format("{} needs {}", metric, what),
                    fmt::format("name it with the key `{}`", key));
    return *value;
  };
  if (metric == "meteor") {
    selection.meteor_jar_ = needed("meteor", "meteor-1.5.jar");
    if (!std::filesystem::is_regular_file(selection.meteor_jar_))
      config.reject("meteor", selection.meteor_jar_.string() + " is not a file", "name meteor-1.5.jar");
  }
  if (metric.starts_with("bertscore")) selection.bertscore_model_ = needed("bertscore", "a RoBERTa model");
  return selection;
}

std::vector<DevInput> Selection::thin_out(std::vector<DevInput> inputs) const {
  const std::int64_t count = std::min(most_inputs_.value_or(std::ssize(inputs)), std::ssize(inputs));
  std::vector<DevInput> kept;
  kept.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) kept.push_back(std::move(inputs[i * std::ssize(inputs) / count]));
  return kept;
}

double Selection::score(const LoadedModel& loaded, const Tokenizer& tokenizer,
                        const std::vector<DevInput>& inputs, const DeviceAndPrecision& compute,
                        const MemoryBudget& budget) const {
  const Architecture& model = loaded.model.architecture();
  const SearchSettings settings = usual_search(input_, model.is_decoder_only());
  std::vector<Example> examples;
  std::ranges::transform(inputs, std::back_inserter(examples), &DevInput::example);
  const std::int64_t fitting = SearchMemory(model, compute, budget)
                                   .most_inputs(settings, examples, [](const std::string& /*setting*/) {
                                     return std::string("micro_batch_tokens");
                                   });
  const std::vector<Hypotheses> found =
      search_over_ranks(loaded, examples, settings, {GenerationRequest().batch_size, fitting});

  Segments segments;
  std::vector<std::vector<std::string>> concepts;
  for (const DevInput& input : inputs) {
    const std::string written = as_one_line(tokenizer.decode(found[segments.size()].front().tokens));
    Segment& segment = segments.emplace_back(
        Segment{.hypothesis = as_one_line(input.spelling.read(written)), .origin = input.origin});
    for (const std::string& reference : input.references)
      segment.references.push_back(on_one_line(reference));
    concepts.push_back(input.concepts);
  }
  return measure(loaded.store.world(), compute.device, segments, concepts);
}

void Selection::try_metric(Group& world, at::Device device) const {
  measure(world, device, {{.hypothesis = "A dog runs.", .references = {"The dog runs."}}}, {{"dog"}});
}

double Selection::measure(Group& world, at::Device device, const Segments& segments,
                          const std::vector<std::vector<std::string>>& concepts) const {
  std::vector<Metric> metrics;
  if (!bertscore_model_.empty())
    metrics = BertScorer(world, bertscore_model_, std::nullopt, device).measure(segments);
  if (world.rank() != 0) return 0;
  if (input_ == StageManifest::Input::kConcepts) {
    PredictedSets sets;
    for (const Segment& segment : segments)
      sets.push_back({concepts[sets.size()], segment.references,
                      std::vector(segment.references.size(), segment.hypothesis)});
    metrics = commongen_metrics(merge_repeated_sets(sets), MetricChoice({metric_}, commongen_metric_names()),
                                meteor_jar_);
  } else if (metric_ == "meteor") {
    metrics = {meteor(segments, meteor_jar_)};
  }
  if (metric_ == "bleu") metrics = {bleu(segments)};
  if (metric_ == "chrf++") metrics = {chrf_plus_plus(segments)};
  if (metric_ == "ter") metrics = {ter(segments)};
  return std::ranges::find(metrics, metric_, &Metric::name)->score_of_all();
}

}  // namespace kgtrain
