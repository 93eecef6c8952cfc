#include "monitor/logs/tensorboard.h"

#include <boost/crc.hpp>
#include <fmt/format.h>

#include <bit>

#include "base/files.h"

namespace kgtrain {
namespace {

template <class Number>
std::string bytes_of(Number number) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

// The little of Protocol Buffers' encoding that an Event needs. LibTorch pins a version of that library, so
// linking our own would tie users to it.
class Message {
 public:
  Message& integer(int field, std::uint64_t value) { return varint(field << 3).varint(value); }
  Message& real64(int field, double value) { return varint(field << 3 | 1).raw(bytes_of(value)); }
  Message& real32(int field, float value) { return varint(field << 3 | 5).raw(bytes_of(value)); }
  Message& text(int field, const std::string& value) {
    return varint(field << 3 | 2).varint(value.size()).raw(value);
  }
  const std::string& bytes() const { return bytes_; }

 private:
  Message& varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
    return *this;
  }
  Message& raw(const std::string& bytes) {
    bytes_ += bytes;
    return *this;
  }

  std::string bytes_;
};

// Field numbers, from TensorBoard's event.proto and summary.proto.
constexpr int kWallTime = 1, kStep = 2, kFileVersion = 3, kSummary = 5, kSessionLog = 7;
constexpr int kSummaryValue = 1, kTag = 1, kSimpleValue = 2;
constexpr int kSessionStatus = 1, kStarted = 1;

std::string with_checksum(const std::string& bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc32c;
  crc32c.process_bytes(bytes.data(), bytes.size());
  return bytes + bytes_of(std::rotr(static_cast<std::uint32_t>(crc32c.checksum()), 15) + 0xA282EAD8U);
}

std::string record_of(const Message& event) {
  return with_checksum(bytes_of(std::uint64_t{event.bytes().size()})) + with_checksum(event.bytes());
}

std::string record_of(const JsonLine& line) {
  Message summary;
  for (const auto& [name, value] : line.items()) {
    if (name == "step" || name == "time") continue;
    const float number = value.is_number() ? value.get<float>() : NAN;
    summary.text(kSummaryValue, Message().text(kTag, name).real32(kSimpleValue, number).bytes());
  }
  return record_of(Message()
                       .real64(kWallTime, line.value("time", 0.0))
                       .integer(kStep, line["step"])
                       .text(kSummary, summary.bytes()));
}

// A TensorBoard that is already running follows only a name that sorts after the last one.
std::filesystem::path fresh_file_in(const std::filesystem::path& folder) {
  remove_path(folder);
  create_folder(folder);
  return folder / fmt::format("events.out.tfevents.{:.3f}.kgtrain", unix_time());
}

}  // namespace

TensorBoardLog::TensorBoardLog(const std::filesystem::path& folder, const std::vector<JsonLine>& earlier)
    : file_(fresh_file_in(folder)) {
  const Message now = Message().real64(kWallTime, unix_time());
  // The session's start makes a running TensorBoard forget what it read from the file before.
  std::string records =
      record_of(Message(now).text(kFileVersion, "brain.Event:2")) +
      record_of(Message(now).text(kSessionLog, Message().integer(kSessionStatus, kStarted).bytes()));
  for (const JsonLine& line : earlier) records += record_of(line);
  file_.append(records);
}

void TensorBoardLog::append(const JsonLine& line) { file_.append(record_of(line)); }

}  // namespace kgtrain
