set -e
here=$(dirname "$0")
while read -r sum size path; do
  [ "$(cksum < "$path")" = "$sum $size" ] || { echo "$path should not have changed"; exit 1; }
done < "$here/unchanged.cksum"
node --stack-trace-limit=0 "$here/check.mjs"
