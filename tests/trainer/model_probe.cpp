// Runs a model on the examples of a JSON job (tests/support/models.py), and writes to a tensor file what an
// oracle needs: the weights, each example's loss, logits and greedy output, the first step's gradients and
// every step's loss.
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "cluster/job.h"
#include "inference/search/search.h"
#include "models/sublayers.h"
#include "models/weight_import.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {
namespace {

using nlohmann::json;

Example read_example(const json& given) {
  Example example{given["source"], given["target"], {}, given.value("with_neighbours", true)};
  for (const json& word : given.value("concepts", json::array())) {
    ConceptMention& mention =
        example.concepts.emplace_back(ConceptMention{{word["begin"], word["length"]}, word["entity"]});
    for (const json& neighbour : word["neighbours"])
      mention.neighbours.push_back({neighbour[0], neighbour[1]});
  }
  return example;
}

// The last row is zero, which is where kNoVector's -1 points.
auto look_up_in(const json& rows, const DeviceAndPrecision& compute) {
  return [rows, compute](const std::vector<std::int64_t>& ids) {
    std::vector<float> values;
    for (const std::int64_t id : ids) {
      for (const float value : id < 0 ? rows.back() : rows[id]) values.push_back(value);
    }
    return to_tensor(values).view({std::ssize(ids), std::ssize(rows.front())}).to(compute.options());
  };
}

class Probe {
 public:
  Probe(Group& world, const json& job)
      : world_(world),
        job_(job),
        compute_(set_up_compute(world, "auto", job.value("precision", "fp32"))),
        model_(make_seq2seq(read_architecture(job["model"].get<std::string>(), read_changes()))),
        store_(world, model_->blocks(), compute_, {}) {
    for (const json& example : job["examples"]) examples_.push_back(read_example(example));
    if (job.contains("entities"))
      lookup_ = {look_up_in(job["entities"], compute_), look_up_in(job["relations"], compute_)};
  }

  void run() {
    set_weights();
    if (!examples_.empty()) infer();
    if (job_.contains("batches")) train();
    write_tensor_file(world_, job_["output"].get<std::string>(), results_);
  }

 private:
  ArchitectureChanges read_changes() const {
    const json graph = job_.value("graph", json::object());
    ArchitectureChanges changes{
        .dropout = 0,
        .least_vocabulary = job_.value("vocabulary", 0),
        .graph = GraphLayers{graph.value("encoder", false), graph.value("decoder", false),
                             graph.value("graft", true)}};
    if (job_.contains("layers")) changes.encoder_layers = changes.decoder_layers = job_["layers"];
    if (job_.contains("decoder_layers")) changes.decoder_layers = job_["decoder_layers"];
    if (job_.contains("lora")) changes.lora = {job_["lora"]["rank"], job_["lora"]["alpha"]};
    return changes;
  }

  void keep(const std::string& name, const Tensor& values) {
    results_.push_back({name, values.sizes().vec(), values.scalar_type(), {{0, values.flatten().clone()}}});
  }

  void keep_all(const std::vector<LogicalTensor>& tensors) {
    for (const LogicalTensor& tensor : tensors)
      keep(tensor.name, tensor.pieces.front().values.view(tensor.shape));
  }

  void set_weights() {
    const RandomKey seed(1);
    const ParameterSource usual = job_.value("pretrained", true)
                                      ? published_weights(model_->architecture(), model_->blocks(),
                                                          job_["model"].get<std::string>(), seed)
                                      : random_weights(seed);
    store_.fill_frozen(usual);
    store_.fill([&](const Parameter& parameter, std::int64_t first, std::span<float> values) {
      // At zero, B would hide any mistake in A.
      const bool is_random =
          (parameter.added && job_.value("random_graph", false)) || parameter.name.ends_with(kLoraUp);
      if (!is_random) return usual(parameter, first, values);
      Parameter{parameter.name, parameter.shape, Initial::normal(0.2)}.initialise(seed, first, values);
    });
    if (job_.value("weights", false)) keep_all(store_.describe_weights());
  }

  void infer() {
    const Batch batch = model_->prepare(examples_, lookup_, {}, compute_.device);
    Pass pass(store_, Pass::Mode::kInference, false);
    const DecoderView view{batch.target, batch.target.rows, batch.source.rows, batch.concepts.rows};
    const Tensor logits = model_->logits(pass, batch, model_->encode(pass, batch), view);
    keep("logits", batch.label_rows.defined() ? logits.index_select(0, batch.label_rows) : logits);
    Tensors losses;
    for (const Example& example : examples_) {
      losses.push_back(
          model_->loss(pass, model_->prepare({&example, 1}, lookup_, {}, compute_.device), {}).view({1}));
    }
    keep("losses_alone", concatenate(losses));
    SearchSettings settings{.max_tokens = job_.value("max_tokens", 1)};
    const std::vector<Hypotheses> outputs = search({*model_, store_, lookup_}, examples_, settings);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      keep("greedy/" + std::to_string(i), to_tensor(outputs[i].front().tokens));
    settings.beams = 3;
    const std::vector<Hypotheses> beams = search({*model_, store_, lookup_}, examples_, settings);
    for (std::size_t i = 0; i < beams.size(); ++i) {
      keep("last_beam/" + std::to_string(i), to_tensor(beams[i].back().tokens));
      keep("last_score/" + std::to_string(i), to_tensor(std::vector{beams[i].back().score}));
    }
  }

  void train() {
    Seq2SeqDataset data(*model_, Examples::of(examples_), lookup_, job_.value("label_smoothing", 0.0),
                        compute_.device);
    if (job_.value("softmax_over_targets", false)) data.narrow_softmax_to_targets();
    const TrainingSettings settings{.learning_rate = job_.value("learning_rate", 0.0),
                                    .optimizer = {.rule = {.weight_decay = job_.value("weight_decay", 0.0)},
                                                  .clip_norm = job_.value("clip_norm", 0.0)}};
    NeuralLearner learner(store_, data, settings, RandomKey(1), {});
    Tensors losses;
    for (const json& batch : job_["batches"]) {
      losses.push_back(learner.step_on(batch, std::ssize(losses) + 1).loss.view({1}));
      if (losses.size() > 1 || !job_.value("gradients", false)) continue;
      Tensors gradients;
      for (const Shard& shard : store_.shards()) gradients.push_back(shard.gradients);
      keep_all(store_.describe("gradients/", "", gradients));
    }
    keep("losses", concatenate(losses));
  }

  Group& world_;
  json job_;
  DeviceAndPrecision compute_;
  std::unique_ptr<Seq2Seq> model_;
  ParameterStore store_;
  std::vector<Example> examples_;
  VectorLookup lookup_;
  std::vector<LogicalTensor> results_;
};

}  // namespace
}  // namespace kgtrain

int main(int /*argc*/, char** argv) {
  return kgtrain::run_job([&](kgtrain::Group& world) {
    kgtrain::Probe(world, nlohmann::json::parse(kgtrain::read_file(argv[1]))).run();
    return kgtrain::ExitCode::kDone;
  });
}
