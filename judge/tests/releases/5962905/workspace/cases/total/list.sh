echo "$1"; seq -s " " "$1"
