#include "inference/planning.h"
#include "text/triples/spelling_report.h"
#include "trainer/seq2seq/seq2seq_stage.h"
#include "trainer/stages/p2/graph_splits.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

constexpr ExampleLengths kWebNlgLengths{
    .mean = 105, .target_share = 0.33, .longest_source = 244, .longest_target = 121};

std::int64_t usual_triples(const std::vector<GraphEntry>& graphs) {
  std::vector<std::int64_t> sizes;
  sizes.reserve(graphs.size());
  for (const GraphEntry& graph : graphs) sizes.push_back(std::ssize(graph.triples));
  std::ranges::sort(sizes);
  return sizes[(sizes.size() * 9 - 1) / 10];
}

// From triples, in planned order, to a text. The defaults are the P² authors'.
class RealizerStage final : public Seq2SeqStage {
 public:
  explicit RealizerStage(const StageSetup& setup)
      : Seq2SeqStage(setup, {.model = "google-t5/t5-small",
                             .training = {.batch_size = 16, .learning_rate = 5e-5},
                             .input = StageManifest::Input::kTriples,
                             .lengths = kWebNlgLengths}),
        splits_(setup) {
    if (setup.config.choice("order", {"planned", "file"}) == "planned")
      manifest().planner_stage = read_stage(setup.require_earlier("planner"));
  }

  StageInputs inputs() const override {
    StageInputs inputs = Seq2SeqStage::inputs();
    std::ranges::copy(splits_.files(), std::back_inserter(inputs.files));
    return inputs;
  }

  void check_files() const override {
    for (const char* split : {"train", "dev"}) require_texts(splits_.read(split));
  }

 private:
  Examples read(const std::string& split, const Tools& tools, std::vector<DevInput>* whole_inputs = nullptr) {
    std::vector<GraphEntry> graphs = splits_.read(split);
    if (graphs.empty()) return {};
    require_texts(graphs);
    if (split == "train") manifest().usual_triples = usual_triples(graphs);
    report_spelling(manifest().spelling, tools.tokenizer, graphs);
    if (!manifest().planner_stage.empty())
      TrainedPlanner(tools.context.world, manifest().planner_stage, tools.context.compute.device)
          .put_in_order(graphs);
    std::vector<Example> examples;
    std::vector<std::string> inputs;
    for (const GraphEntry& graph : graphs) {
      const Spelling usual = tools.encoder.spelling(graph.triples);
      const Example input = tools.encoder.triples(usual, graph.origin);
      const bool is_plain = usual.graph_is_plain();
      for (const Verbalisation& text : graph.texts) {
        const Spelling spelling = is_plain ? usual : tools.encoder.spelling(graph.triples, text.text);
        examples.push_back(is_plain ? input : tools.encoder.triples(spelling, graph.origin));
        tools.encoder.set_target(examples.back(), spelling.write(text.text), graph.origin);
      }
      inputs.resize(examples.size(), as_text(graph.triples));
      if (whole_inputs == nullptr) continue;
      DevInput& whole =
          whole_inputs->emplace_back(DevInput{.example = input, .spelling = usual, .origin = graph.origin});
      std::ranges::transform(graph.texts, std::back_inserter(whole.references), &Verbalisation::text);
    }
    Examples all = Examples::of(std::move(examples));
    all.input_text = [inputs = std::move(inputs)](std::int64_t index) { return inputs.at(index); };
    return all;
  }

  Data load(const Tools& tools) override {
    Data data{read("train", tools)};
    data.dev = read("dev", tools, &data.dev_inputs);
    return data;
  }

  GraphSplits splits_;
};

}  // namespace

std::unique_ptr<Stage> make_realizer_stage(const StageSetup& setup) {
  return std::make_unique<RealizerStage>(setup);
}

}  // namespace kgtrain
