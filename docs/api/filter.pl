# Doxygen's input filter. It prints the public header that is its argument, with the same line numbers, and then the
# declarations that detail_headers.txt assigns to that header. ../architecture.md has the conventions for comments.
use strict;
use warnings;

require './docs/api/tables.pl';

# Returns `line` without its comment and its literals.
sub get_code {
    my ($line) = @_;
    return $line =~ s{"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])'|//.*}{}gr =~ s/\s+$//r;
}

# Returns the index of the last line of the declaration that starts at `index`. Unless `includes_body`, that of a class
# or a namespace ends with its head.
sub find_declaration_end {
    my ($lines, $index, $includes_body) = @_;
    for (my $depth = 0; $index < $#$lines; ++$index) {
        my $code = get_code($lines->[$index]);
        $depth += ($code =~ tr/{(//) - ($code =~ tr/})//);
        last if !$includes_body && $depth == 1 && $code =~ /^\s*(?:namespace|struct|class|: public)\b.*\{$/;
        last if $depth == 0 && $code =~ /[;}]$/ && $code !~ /^\s*requires\b.*\}$/;
    }
    return $index;
}

sub get_declared_name {
    my ($code) = @_;
    $code =~ s/^\s*(?:template\s*(<(?:[^<>]|(?1))*>)\s*)?(?:requires\b.*\n(?!\s*[:,]|\s*const ))?//;
    return $1 if $code =~ /^\s*(?:namespace|struct|class|concept|using|enum class) ([\w:]+)/;
    1 while $code =~ s/(?<=\w)(?<!operator)<[^<>]*>//;
    return $code =~ /(operator\s*(?:\(\)|[^(]+)|\w+)\s*(?:[(={;,]|\[\d*\])/ ? $1 : '';
}

# Returns `declaration` with `comment` on each of its declarators; Doxygen would give it to only one.
sub attach_comment {
    my ($declaration, $comment) = @_;
    my $block = '/** ' . ($comment =~ tr/\n/ /r) . ' */ ';
    $declaration =~ s{///<.*\z}{};
    if (my ($type) = $declaration =~ /^\s*((?:[\w:]+ )+)\w+(?:\{\d+\}| = [^,(){]+| = \{\}),/) {
        $declaration =~ s/,(\s+)(?=\w+(?:\{| =))/;$1$block$type/g;
    }
    return $block . $declaration;
}

# Replaces each using-declaration of members of a `detail` base with the declarations of those members.
sub inline_base_members {
    my ($text) = @_;
    my %members;
    while ($text =~ m{((?: *///.*\n)+) *\[\[nodiscard\]\] constexpr (Self (\w+)\(.*?\) const)}g) {
        my ($comment, $signature, $name) = ($1, $2, $3);
        $members{$name} = attach_comment("constexpr $signature;", $comment =~ s{ */// }{}gr);
    }
    my $class_name;
    my @lines = split /\n/, $text =~ s/(using OptionStep::.*,)\n(.*)/$1$2\n/gr, -1;
    for (@lines) {
        $class_name = $1 if /^struct (\w+)/;
        s/^(struct \w+) : detail::.* \{$/$1 {/;
        next if !/^ +using [\w:<>, ]+::\w+;$/;
        my @names = /DescribedEntry::DescribedEntry/ ? qw(summary note ruling) : /::(\w+)[,;]/g;
        $_ = join ' ', map { ($members{$_} // '') =~ s/\bSelf\b/$class_name/r } @names;
    }
    return join "\n", @lines;
}

# Returns `text` with a comment attached to each declaration that shares one, and with internal declarations blank.
# If there are `names`, any other declaration at namespace scope is internal.
sub filter_declarations {
    my ($text, @names) = @_;
    $text = inline_base_members(expand_tables($text));
    $text =~ s/^#(?:define|undef|pragma) .*|\bBESET_(?:INLINE|OUTLINE|COLD) |\[\[nodiscard\]\] //gm;
    $text =~ s/ : public BESET_MATCHER_BASE<\w+>//;
    $text =~ s{^( *)(?:private|protected):\n(?:.*\n)*?(?=\1(?:public:|\};))}{"\n" x ($& =~ tr/\n//)}gme;
    my @lines = split /\n/, $text, -1;
    my ($shared_comment, $own_comment, $previous_name, $previous_comment) = ('') x 4;
    my $first_index;
    for (my $index = 0; $index < @lines; ++$index) {
        my $line = $lines[$index];
        if ($line =~ m{^\s*//([/!]) ?(.*)}) {
            $shared_comment = '' if $1 eq '!' && !defined $first_index;
            ($1 eq '!' ? $shared_comment : $own_comment) .= "$2\n";
            $lines[$index] = '' if $1 eq '!';
            $first_index //= $index;
            next;
        }
        next if $line =~ m{^\s*(?:#|//|/\*\*)};
        my $start_index = $first_index // $index;
        undef $first_index;
        if ($line =~ /^\s*(?:$|\}|public:)/) {
            ($shared_comment, $own_comment) = ('', '');
            next;
        }

        my $last_index = find_declaration_end(\@lines, $index, 0);
        my $declaration = join "\n", @lines[$index .. $last_index];
        my $code = join "\n", map { get_code($_) } @lines[$index .. $last_index];
        my $name = get_declared_name($code);
        my $is_namespace = $code =~ /^namespace/;
        my ($trailing_comment) = $declaration =~ m{///< (.*)\z};
        my $implied_comment = $code =~ /operator(?:==|<=>).*= default;/s ? 'Compares member by member.'
            : $code =~ /= delete;$/ ? 'Such a call does not compile.' . ($declaration =~ m{; +//( .*)\z} ? $1 : '') : '';
        my $comment = $own_comment || $trailing_comment || $implied_comment || $shared_comment
            || ($name eq $previous_name && $previous_comment) || describe_word($code);
        my $is_internal = $is_namespace ? $name =~ /\b(?:detail|definitions)\b/
            : $comment =~ /^Internal:/ || $code =~ /\bstruct (?:fmt|Catch)::|^\s*static_assert|\b(?:struct|class) [\w:]+;$/
            || (@names && $line =~ /^\S/ && !grep { $_ eq $name } @names);
        if ($is_internal) {
            $last_index = find_declaration_end(\@lines, $index, 1);
            $_ = '' for @lines[$start_index .. $last_index];
        } elsif ($comment && !$is_namespace && ($code !~ /^\s*using (?:namespace|enum)/)) {
            # A comment that has a list stays as it is, because its lines cannot be joined.
            if ($own_comment !~ /^- /m) {
                $_ = '' for @lines[$start_index .. $index];
                @lines[$index .. $last_index] = split /\n/, attach_comment($declaration, $comment);
            }
        }
        my $opens_scope = $code =~ /\{$/;
        ($previous_name, $previous_comment, $own_comment) = ($opens_scope ? '' : $name, $comment, '');
        $shared_comment = '' if $opens_scope;
        $index = $last_index;
    }
    return join "\n", @lines;
}

my $header = $ARGV[0] =~ s{.*include/beset/}{}r;
my $text = read_file($ARGV[0]);
print "/** \\file\n", $1 =~ s{^// ?}{}gmr =~ s/\n\z//r, " */\n" if $text =~ s{\A((?://.*\n)+)#pragma once\n}{};
print filter_declarations($text);
for (split /\n/, read_file('docs/api/detail_headers.txt')) {
    my ($detail_header, $public_header, @names) = split;
    next if !defined $public_header || $public_header ne $header;
    print filter_declarations(read_file("include/beset/detail/$detail_header"), @names);
}
