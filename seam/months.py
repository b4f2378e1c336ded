"""The names of the months in 19 languages, from the Unicode CLDR, without capitals or accents.

Loading these languages through Babel would cost every process a tenth of a second and 20 MB.
"""

_NAMES = (
    "january jan januar janvier janv enero ene janeiro gennaio gen januari stycznia styczen sty ledna leden led "
    "ianuarie ian tammikuuta tammikuu tammi ocak oca января январь янв січня січень січ ιανουαριου ιανουαριοσ ιαν",
    "february feb februar fevrier fevr febrero fevereiro fev febbraio februari lutego luty lut unora unor uno "
    "februarie helmikuuta helmikuu helmi febr subat sub февраля февраль февр лютого лютии лют φεβρουαριου "
    "φεβρουαριοσ φεβ",
    "march mar marz mars marzo marco maart mrt marts marca marzec brezna brezen bre martie maaliskuuta maaliskuu "
    "maalis marcius marc mart марта март мар березня березень бер μαρτιου μαρτιοσ μαρ",
    "april apr avril avr abril abr aprile kwietnia kwiecien kwi dubna duben dub aprilie huhtikuuta huhtikuu huhti "
    "aprilis nisan nis апреля апрель апр квітня квітень квіт απριλιου απριλιοσ απρ",
    "may mai mayo maio maggio mag mei maj maja kvetna kveten kve toukokuuta toukokuu touko majus mayıs мая маи "
    "травня травень трав μαιου μαιοσ μαι",
    "june jun juni juin junio junho giugno giu czerwca czerwiec cze cervna cerven cvn iunie iun kesakuuta kesakuu "
    "kesa junius haziran haz июня июнь июн червня червень черв ιουνιου ιουνιοσ ιουν",
    "july jul juli juillet juil julio julho luglio lug lipca lipiec lip cervence cervenec cvc iulie iul "
    "heinakuuta heinakuu heina julius temmuz tem июля июль июл липня липень лип ιουλιου ιουλιοσ ιουλ",
    "august aug aout agosto ago augustus augusti sierpnia sierpien sie srpna srpen srp elokuuta elokuu elo "
    "augusztus agustos agu августа август авг серпня серпень серп αυγουστου αυγουστοσ αυγ",
    "sept september sep septembre septiembre setembro set settembre wrzesnia wrzesien wrz zari zar septembrie "
    "syyskuuta syyskuu syys szeptember szept eylul eyl сентября сентябрь сент вересня вересень вер σεπτεμβριου "
    "σεπτεμβριοσ σεπ",
    "october oct oktober okt octobre octubre outubro out ottobre ott pazdziernika pazdziernik paz rijna rijen rij "
    "octombrie lokakuuta lokakuu loka ekim eki октября октябрь окт жовтня жовтень жовт οκτωβριου οκτωβριοσ οκτ",
    "november nov novembre noviembre novembro listopada listopad lis listopadu noiembrie marraskuuta marraskuu "
    "marras kasım kas ноября ноябрь нояб листопада листопад лист νοεμβριου νοεμβριοσ νοε",
    "december dec dezember dez decembre diciembre dic dezembro dicembre desember des grudnia grudzien gru "
    "prosince prosinec pro decembrie joulukuuta joulukuu joulu aralık ara декабря декабрь дек грудня грудень груд "
    "δεκεμβριου δεκεμβριοσ δεκ",
)
MONTHS = {name: number for number, names in enumerate(_NAMES, 1) for name in names.split()}
