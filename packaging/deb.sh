#!/usr/bin/env bash
# For the Makefile: deb.sh PROGRAM VERSION FOLDER makes a Debian package in FOLDER.
set -euo pipefail
umask 022

program=$1 version=$2 folder=$3
if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "dpkg-shlibdeps is missing. On Debian and Ubuntu, install the package dpkg-dev." >&2
    exit 1
fi
if [[ -z ${MAINTAINER:-} ]]; then
    if ! MAINTAINER="$(git config user.name) <$(git config user.email)>" || [[ $MAINTAINER == ' '* ]]; then
        echo "A package names its maintainer, and git has no user.name and user.email. Run:" >&2
        echo "  make deb MAINTAINER='YOUR NAME <YOUR ADDRESS>'" >&2
        exit 1
    fi
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree=$scratch/debian/muster
architecture=$(dpkg --print-architecture)

ZSH_FOLDER=vendor-completions sh packaging/install.sh "$program" "$tree/usr"
rm "$tree/usr/share/muster/installed.txt" # dpkg keeps its own list
mv "$tree/usr/share/doc/muster/"{LICENSE,copyright}
gzip -9n "$tree/usr/share/man/man1/muster.1"
# Debian wants a changelog of every package. The history itself is in git.
date=$(LC_ALL=C date -Ru -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
gzip -9n >"$tree/usr/share/doc/muster/changelog.gz" <<END
muster ($version) unstable; urgency=medium

  * Package muster $version.

 -- $MAINTAINER  $date
END
strip "$tree/usr/bin/muster"
install -D -m 755 packaging/prerm "$tree/DEBIAN/prerm"

# dpkg-shlibdeps works only in a folder that has a debian/control.
touch "$scratch/debian/control"
depends=$(cd "$scratch" && dpkg-shlibdeps -O debian/muster/usr/bin/muster)

cat >"$tree/DEBIAN/control" <<END
Package: muster
Version: $version
Architecture: $architecture
Maintainer: $MAINTAINER
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: python3, python3-matplotlib, python3-jinja2
Section: science
Priority: optional
Description: balance analyser for tabletop wargames
 muster plays a scenario many thousands of times, and tells who wins, how often
 and at what cost. It sweeps and tunes the numbers of a scenario to find a fair
 game. Its pictures and reports need the recommended packages.
END
(cd "$tree" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$folder/muster_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$tree" "$package" >/dev/null
echo "Made $package"
