#include "replay/recorder.hpp"

#include "replay/chunk_file.hpp"
#include "replay/growing_file.hpp"
#include "replay/tape.hpp"

namespace gentity::replay {

struct Recorder::Parts {
  Parts(const std::filesystem::path& own_path, RecordOptions options)
      : path(own_path),
        file(std::in_place, own_path),
        tape(std::make_shared<Tape>(std::move(options), [this](const Chunk& chunk) { write(chunk); })) {}

  ~Parts() { tape->stop(); }

  /// This may run inside a level's callback, which an exception would leave half done. So a failure waits.
  void write(const Chunk& chunk) {
    try {
      if (!failure) writer->write(chunk);
    } catch (const InputError&) {
      failure = std::current_exception();
    }
  }

  /// After a failure, that step throws and later ones do nothing.
  void attempt(const auto& step) {
    if (!file) return;
    try {
      step();
      if (failure) std::rethrow_exception(failure);
    } catch (const InputError&) {
      close();
      throw;
    }
  }

  void close() {
    tape->stop();
    file.reset();
  }

  std::filesystem::path path;
  std::optional<GrowingFile> file;
  std::optional<ChunkWriter> writer;
  std::shared_ptr<Tape> tape;  ///< Shared with the level's observers.
  std::uint32_t seed = 1;
  const Level* level = nullptr;
  std::exception_ptr failure;
};

Recorder::Recorder(const std::filesystem::path& path, RecordOptions options)
    : parts_(std::make_unique<Parts>(path, std::move(options))) {}

Recorder::~Recorder() = default;

LevelOptions Recorder::attach(LevelOptions options) {
  parts_->seed = options.seed;
  options.input_log = [tape = parts_->tape, other = std::move(options.input_log)](const Input& input) {
    tape->hear(input);
    if (other) other(input);
  };
  if (!parts_->tape->options().events) return options;
  options.event_log = [tape = parts_->tape, other = std::move(options.event_log)](const LogEvent& event) {
    tape->hear(event);
    if (other) other(event);
  };
  return options;
}

void Recorder::begin(Level& level) {
  Parts& parts = *parts_;
  parts.attempt([&] {
    Heading heading = parts.tape->heading(level, parts.seed, parts.path);
    parts.level = &level;
    parts.writer.emplace(FileKind::recording, [&](std::string_view bytes) { parts.file->write(bytes); });
    parts.writer->write(pack(std::move(heading), {clock_of(level).frames, level.now()}));
    parts.tape->begin(level);
    if (!parts.failure) parts.file->publish();
  });
}

void Recorder::end_frame() {
  parts_->attempt([&] { parts_->tape->end_frame(); });
}

void Recorder::finish() {
  Parts& parts = *parts_;
  parts.attempt([&] {
    if (parts.level == nullptr) return;
    parts.tape->flush();
    parts.write(pack_end(parts.level->hash(), parts.tape->position()));
    if (!parts.failure) parts.file->finish();
  });
  parts.close();
}

void Recorder::discard() {
  if (parts_->file) parts_->file->discard();
  parts_->close();
}

}  // namespace gentity::replay
