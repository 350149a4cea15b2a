# Each target installs what it lacks, so it works from a bare clone on Debian 12.
BENCHMARKS := entities traces grenades frames walks navigation bots walkthroughs sources round lua storage check explore mistakes replay inspector server props soak legacy_crowd day scale released
SLOW_TESTS := ^Browser ^StockClient ^StockServer ^StockWeapons ^Soak ^PastALimit ^ScriptAgreement ^RealMaps ^RecordedMoves \
  FreshTraces RecordedWalk Walkthroughs FindsATank SixtyFour
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 600

.PHONY: build demo package package-linux package-windows check-windows check-install test sanitize fuzz lint format bench clean

build:
	@tools/install-packages build
	cmake --preset release
	cmake --build --preset release --target gentity

demo: build
	build/release/gentity run

package: build
	@tools/install-packages package
	cpack --config build/release/CPackConfig.cmake -B build/release

# The release build's layers, linked statically, so that the program runs on any Linux.
package-linux: build
	@tools/install-packages sources
	tools/fetch-sources
	ninja -C build/release -t cleandead
	cmake -S packaging/linux -B build/linux -G Ninja -DCMAKE_CXX_COMPILER=g++ -DGENTITY_LAYERS=$(CURDIR)/build/release/src
	cmake --build build/linux --parallel $(JOBS)
	tools/make-download linux

package-windows:
	@tools/install-packages sources windows
	tools/fetch-sources
	cmake --preset windows
	cmake --build --preset windows --target gentity --parallel $(JOBS)
	tools/make-download windows

# The zip under Wine, beside the Linux program.
check-windows: build package-windows
	@tools/install-packages wine
	tools/lint-windows
	python3 tests/windows/check.py build/windows/gentity-*.zip build/release/gentity

# The package, the installed program, and projects that use the library.
check-install: build
	@tools/install-packages package install
	tools/check-install

test:
	@tools/install-packages build test
	cmake --preset release
	cmake --build --preset release
	ctest --preset release --parallel $(JOBS)

# The tests, built by clang with ASan and UBSan. The slowest, and those that keep pace with the clock, are left out.
sanitize:
	@tools/install-packages build test check
	cmake --preset sanitize
	cmake --build --preset sanitize
	ctest --preset sanitize --parallel $(JOBS) --exclude-regex '$(subst $(eval) ,|,$(SLOW_TESTS))'

# Each fuzz target for so much CPU time; see fuzz/README.md.
fuzz:
	@tools/install-packages build check
	cmake --preset sanitize
	cmake --build --preset sanitize --target fuzzer
	JOBS=$(JOBS) tools/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

lint:
	@tools/install-packages build check bench
	tools/check-layers
	find .ci/run tools -maxdepth 1 -type f -exec shellcheck {} +
	tools/lint-python
	luacheck -q assets tests
	tools/install-npm-packages
	npm --prefix web run lint
	JOBS=$(JOBS) tools/lint

format:
	@tools/install-packages build check
	git ls-files '*.cpp' '*.hpp' | xargs clang-format-19 -i
	tools/install-npm-packages
	npm --prefix web run format

bench:
	@tools/install-packages build bench
	tools/build-released
	cmake --preset release
	cmake --build --preset release --target $(BENCHMARKS:%=bench_%)
	for name in $(BENCHMARKS); do echo "== $$name"; build/release/bench_$$name || status=1; done; exit $$status

clean:
	rm -rf build web/node_modules
