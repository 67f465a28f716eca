# Installing and packing; part of the Makefile.

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/^.define MUSTER_VERSION "\(.*\)"/\1/p' src/base/common.h)
# Not every shell expands the tilde of PREFIX=~/.local.
ROOT = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))

.PHONY: install uninstall dist deb

install: $(BUILD)/muster
	@sh packaging/install.sh $< $(call quote,$(ROOT))
	@echo Installed $(call quote,$(ROOT)/bin/muster)

uninstall:
	@sh packaging/uninstall.sh $(call quote,$(ROOT))

dist:
	@bash packaging/dist.sh $(BUILD)/muster-$(VERSION).tar.gz

deb: $(BUILD)/muster
	@bash packaging/deb.sh $< $(VERSION) $(BUILD)
